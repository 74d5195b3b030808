import { createCrowd } from '@bt-ecs/sim'

const [alone, shared] = [1, 2].map((threads) => createCrowd({ threads }))
for (const crowd of [alone, shared]) crowd.spawn({ count: 2000 })
const before = alone.hash()

// The worker joins in a moment after the first step.
for (let together = 0, steps = 0; together < 20 && steps < 1000; steps++) {
  for (const crowd of [alone, shared]) crowd.step()
  if (shared.walking.threads === 2) together++
  else await new Promise((resolve) => setTimeout(resolve, 20))
}
const { threads } = shared.walking
console.log(`threads ${threads}, moved ${alone.hash() !== before}, same ${alone.hash() === shared.hash()}`)
shared.dispose()
