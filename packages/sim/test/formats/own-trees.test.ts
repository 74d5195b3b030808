import { readdirSync, readFileSync } from 'node:fs'
import { civilianKeys, guardKeys, leaves } from '@bt-ecs/sim'
import { arenaKeys, arenaLeaves, siegeLeaves, villageLeaves } from '@bt-ecs/sim/scenes'
import { formatFinding, lintTree, parseTree } from 'bt-ecs/formats'
import { expect, test } from 'vitest'

const FOLDER = new URL('../../trees/', import.meta.url)
const GAMES = {
  'arena.bt': { tops: ['reactive', 'memory'], leaves: { ...leaves, ...arenaLeaves }, blackboard: arenaKeys },
  'guard.bt': { tops: ['guard'], leaves, blackboard: guardKeys },
  'one-guard.bt': { tops: ['reactive', 'memory'], leaves },
  'siege.bt': { tops: ['soldier', 'defence', 'attack'], leaves: { ...leaves, ...siegeLeaves } },
  'village.bt': { tops: ['villager', 'deer', 'wolf'], leaves: { ...leaves, ...villageLeaves } },
  'townsfolk.bt': { tops: ['civilian', 'npc'], leaves, blackboard: civilianKeys },
}

test.each(readdirSync(FOLDER))('lint finds nothing in %s, with the leaves or without', (file) => {
  const document = parseTree(readFileSync(new URL(file, FOLDER), 'utf8'), { file })
  const { tops, ...game } = GAMES[file]
  const findings = [lintTree(document), ...tops.map((tree) => lintTree(document, { ...game, tree }))]
  expect(findings.flat().map(formatFinding)).toEqual([])
})
