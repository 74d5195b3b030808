import * as THREE from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { createGame, PEOPLE, vectors } from './game.ts'
import { level } from './level.ts'

const HEIGHT = 1.7
/** Pixels that the pointer may move in a click. */
const STILL = 4

const game = createGame()
const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true })
const camera = new THREE.PerspectiveCamera(40)
camera.position.set(24, 22, 36)
const controls = new OrbitControls(camera, renderer.domElement)
const ground = new THREE.Mesh(level, new THREE.MeshLambertMaterial({ color: '#8f9bb8' }))
const figure = new THREE.CapsuleGeometry(0.2, HEIGHT - 0.4, 2, 6).translate(0, HEIGHT / 2, 0)
const figures = new THREE.InstancedMesh(figure, new THREE.MeshLambertMaterial(), PEOPLE)
figures.frustumCulled = false
for (let i = 0; i < PEOPLE; i++) figures.setColorAt(i, new THREE.Color().setHSL(i / PEOPLE, 0.7, 0.6))
const sun = new THREE.DirectionalLight('white', 2)
sun.position.set(-10, 20, -6)
const scene = new THREE.Scene().add(ground, figures, sun, new THREE.AmbientLight('white', 0.6))
document.body.prepend(renderer.domElement)

function resize(): void {
  renderer.setSize(innerWidth, innerHeight)
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
}
resize()
addEventListener('resize', resize)

let pressed = new THREE.Vector2()
addEventListener('pointerdown', ({ x, y }) => (pressed = new THREE.Vector2(x, y)))
addEventListener('pointerup', ({ x, y }) => {
  const ray = new THREE.Raycaster()
  ray.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), camera)
  const [hit] = ray.intersectObject(ground)
  if (hit && pressed.distanceTo({ x, y }) < STILL) game.callTo(hit.point)
})

const drawn = vectors()
const matrix = new THREE.Matrix4()
let last: number | undefined
renderer.setAnimationLoop((now) => {
  game.crowd.update((now - (last ?? now)) / 1000)
  last = now
  game.crowd.interpolate(drawn)
  for (const [i, eid] of game.people.entries())
    figures.setMatrixAt(i, matrix.makeTranslation(drawn.x[eid], drawn.y[eid], drawn.z[eid]))
  figures.instanceMatrix.needsUpdate = true
  controls.update()
  renderer.render(scene, camera)
})

// For trying things in the console.
Object.assign(window, { game })
