// What bench/demo.ts measures the demo against: the least that moves as many particles with Pixi.
import { Application, Particle, ParticleContainer, Texture } from 'pixi.js'

const count = Number(new URLSearchParams(location.search).get('size'))
const [width, height] = [innerWidth, innerHeight]
const app = new Application()

app.init({ width, height, preference: 'webgl' }).then(() => {
  const particles = Array.from(
    { length: count },
    () => new Particle({ texture: Texture.WHITE, x: Math.random() * width, y: Math.random() * height }),
  )
  const velocities = Float32Array.from({ length: 2 * count }, () => 0.2 * Math.random() - 0.1)
  // Only positions are uploaded on each frame, which is the container's fastest setting for things that move.
  const container = new ParticleContainer({ particles, dynamicProperties: { position: true } })
  container.update()
  app.stage.addChild(container)
  app.ticker.add(() => {
    for (let i = 0; i < count; i++) {
      particles[i].x += velocities[2 * i]
      particles[i].y += velocities[2 * i + 1]
    }
  })
  document.body.append(app.canvas)
})
