import { isModule, readDocument } from '../ahead/files.ts'
import { buildTree, optionsFrom } from '../formats/index.ts'
import { formatProfile, type ProfileOptions, profileTree } from '../profile/index.ts'
import type { Command } from './command.ts'
import { importModule, moduleOfLeaves, treesIn } from './game-code.ts'

type Flags = Partial<Record<'leaves' | 'agents' | 'steps' | 'budget', string>>
type Game = { profile?: ProfileOptions }

async function load(file: string, leaves: string | undefined) {
  if (isModule(file)) {
    const game: Game = await importModule(file)
    return { trees: treesIn(game, file), options: game.profile }
  }
  const document = readDocument(file)
  const module = moduleOfLeaves(document, file, leaves, 'pass --leaves')
  const { profile: options, ...game }: Game = module ? await importModule(module) : {}
  return { trees: [buildTree(document, optionsFrom(game))], options }
}

export const profile: Command<Flags> = {
  summary: "Times a tree with the game's own leaves.",
  usage: 'FILE [--leaves MODULE] [--agents N] [--steps N] [--budget MS]',
  help: `Prints the time of a step and of a tick, how many agents fit a budget, and each node's visits and time.

FILE is a tree file, or a module that exports compiled trees. That module, or the module of leaves, may export
"profile": the options of profileTree, such as the functions world, spawn and between.

  --leaves MODULE  The module that exports the leaves, if the file has no leaves line.
  --agents N       Default 10000.
  --steps N        Default 200.
  --budget MS      The time that a step may take. Default 2.`,
  options: {
    leaves: { type: 'string' },
    agents: { type: 'string' },
    steps: { type: 'string' },
    budget: { type: 'string' },
  },
  files: 'one',
  async run([file], flags) {
    const { trees, options } = await load(file, flags.leaves)
    const given = (['agents', 'steps', 'budget'] as const).flatMap((name) =>
      flags[name] === undefined ? [] : [[name, Number(flags[name]) || flags[name]]],
    )
    const profiles = trees.map((tree) => profileTree(tree, { ...options, ...Object.fromEntries(given) }))
    return { text: `${profiles.map(formatProfile).join('\n\n')}\n`, data: profiles }
  },
}
