import { addEntity, createWorld } from 'bitecs'
import { createBehaviorSystem } from 'bt-ecs'
import eater from './eater.bt'

const ai = createBehaviorSystem(createWorld())
const eid = addEntity(ai.world)
ai.attach(eid, eater)
ai.set(eid, 'hunger', 40)
// @ts-expect-error: the key is misspelt.
ai.set(eid, 'hungr', 40)
// @ts-expect-error: it holds a number.
ai.set(eid, 'hunger', 'lots')
