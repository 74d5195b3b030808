import * as bt from 'bt-ecs'
import { mix } from '../../packages/bt-ecs/src/hash.ts'
import * as game from './game.ts'
import { doing, perform, type Workload } from './workload.ts'

// The leaves of the other workloads are closures of a few functions. A real game's each have a source text of
// their own, which the engine compiles and learns about one by one. So these workloads are written out as text.
// The hand-written code has its tests in place, since an engine would not inline so many calls.

const SENSES = ['health', 'range', 'ammo', 'noise', 'hunger', 'stamina']

/** The same logic as an expression that builds a node, and as a statement. */
interface Code {
  readonly tree: string
  readonly byHand: string
}

class Writer {
  #draws = 0
  #tasks = 0

  /** A test that holds for this share of agents. */
  test(least: number, most: number): string {
    const sense = `${SENSES[Math.floor(this.#between(0, SENSES.length))]}[eid]`
    const share = this.#between(least, most)
    const middle = this.#between(share / 2, 1 - share / 2)
    // Two comparisons would add a branch that the processor cannot predict, and so hide the cost of deciding.
    return `Math.abs(${sense} - ${middle}) < ${share / 2}`
  }

  task(): Code & { id: number } {
    const [id, steps] = [++this.#tasks, Math.floor(this.#between(3, 20))]
    const hooks = `start: (eid) => begin(eid, ${id}), stop: (eid) => end(eid),
      tick: (eid) => (advance(eid, ${steps}) ? ${bt.Status.Success} : ${bt.Status.Running})`
    return { id, tree: `bt.action('task ${id}', { ${hooks} })`, byHand: `perform(eid, ${id}, ${steps})` }
  }

  /** Two tests, and then two tasks in turn: 6 nodes. */
  branch(): Code {
    const tests = [this.test(0.01, 0.15), this.test(0.2, 0.8)]
    const [first, second] = [this.task(), this.task()]
    return {
      tree: `bt.sequence(${tests.map(conditionOf)}, bt.memorySequence(${first.tree}, ${second.tree}))`,
      byHand: `if (${tests[0]} && ${tests[1]}) {
        if (doing[eid] === ${second.id} || ${first.byHand}) ${second.byHand}
        return
      }`,
    }
  }

  /** Branches by priority, or groups of them that each stand behind a test. */
  choices([count, ...inner]: number[]): Code {
    const choices = Array.from({ length: count }, () => (inner.length ? this.#group(inner) : this.branch()))
    return {
      tree: `${choices.map(({ tree }) => tree)}`,
      byHand: choices.map(({ byHand }) => byHand).join('\n'),
    }
  }

  #group(counts: number[]): Code {
    const [test, { tree, byHand }] = [this.test(0.3, 0.7), this.choices(counts)]
    return {
      tree: `bt.sequence(${conditionOf(test)}, bt.selector(${tree}))`,
      byHand: `if (${test}) { ${byHand} }`,
    }
  }

  #between(least: number, most: number): number {
    return least + ((most - least) * (mix(++this.#draws) >>> 8)) / 2 ** 24
  }
}

const conditionOf = (test: string) => `bt.condition('${test}', (eid) => ${test})`

/** `counts` are how many choices there are at each level. */
function untuned(...counts: number[]): Workload {
  const writer = new Writer()
  const [choices, idle] = [writer.choices(counts), writer.task()]
  const scope = { ...game, bt, doing, perform }
  const source = `const { ${Object.keys(scope)} } = scope
    function decide(eid) {
      ${choices.byHand}
      ${idle.byHand}
    }
    return {
      tree: bt.selector(${choices.tree}, ${idle.tree}),
      byHand() { for (let eid = 1; eid <= AGENTS; eid++) decide(eid) },
    }`
  return new Function('scope', source)(scope)
}

/** Random trees that the generator has not been tuned to. */
export const UNTUNED: Record<string, () => Workload> = {
  'untuned, 5 branches': () => untuned(5),
  'untuned, 8 branches': () => untuned(8),
  'untuned, 2 by 3 branches': () => untuned(2, 3),
  'untuned, 5 by 4 branches': () => untuned(5, 4),
  'untuned, 41 branches': () => untuned(41),
  'untuned, 4 by 3 by 3 branches': () => untuned(4, 3, 3),
}
