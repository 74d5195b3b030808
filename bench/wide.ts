import { inTurns } from './harness/isolate.ts'
import { rangeOf, type Suite } from './harness/table.ts'
import { type Figures, LOADS } from './wide/loads.ts'

const suite: Suite = async ({ quick, wants }) => {
  const rows = []
  for (const name of Object.keys(LOADS).filter(wants)) {
    const jobs = [1, 10].map((scale) => ({ name, scale }))
    const [usual, large] = await inTurns<Figures>(
      new URL('./wide/loads.ts', import.meta.url),
      jobs,
      quick ? 1 : 3,
    )
    for (const figure of Object.keys(usual[0]))
      rows.push({
        work: `${name}: ${figure}`,
        'as stated': rangeOf(usual.map((run) => run[figure])),
        'ten times the size': rangeOf(large.map((run) => run[figure])),
      })
  }
  const note = 'Milliseconds, unless a row says otherwise. The maps grow with the crowd.'
  return [{ title: 'Features at two sizes', note, rows }]
}

export default suite
