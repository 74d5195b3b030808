export { type MeshOptions, mapFromMesh } from './map-from-mesh.ts'
export type { Mesh } from './triangles.ts'
