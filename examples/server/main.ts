// Fifty rooms of deer on one compiled tree. Each player is a focus point of their room's LOD.
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { SIZE } from './deer.ts'
import { createRoom } from './room.ts'

const USAGE = `GET    /rooms                           lists the rooms
PUT    /rooms/0/players/NAME?x=50&y=80  joins or moves, and gives the deer in view
DELETE /rooms/0/players/NAME            leaves`

const rooms = Array.from({ length: 50 }, (_, seed) => createRoom(seed))

let last = performance.now()
setInterval(() => {
  const now = performance.now()
  for (const room of rooms) room.update((now - last) / 1000)
  last = now
}, 50)

function answer(method = '', url = ''): [status: number, body: unknown] {
  if (method === 'GET' && url === '/rooms') return [200, rooms.map((room) => room.status())]
  const [, number, name, query] = url.match(/^\/rooms\/(\d+)\/players\/(\w+)(\?.*)?$/) ?? []
  const room = rooms[Number(number)]
  if (room && method === 'DELETE') return [200, { left: room.players.delete(name) }]
  if (!room || method !== 'PUT') return [404, { error: 'no such room or request', usage: USAGE.split('\n') }]

  const [x, y] = ['x', 'y'].map((axis) => Number(new URLSearchParams(query).get(axis) || Number.NaN))
  if (![x, y].every((metres) => metres >= 0 && metres <= SIZE))
    return [400, { error: `x and y must be numbers from 0 to ${SIZE}` }]
  room.players.set(name, { x, y })
  return [200, room.deerNear(x, y)]
}

const server = createServer((request, response) => {
  const [status, body] = answer(request.method, request.url)
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
})
server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}\n${USAGE}`),
)
