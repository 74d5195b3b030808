import { scenes } from '@bt-ecs/sim/scenes'

// Plain JavaScript, so that the same file runs from source, from the built package and in a page.

/** Starts a crowd's workers and waits for them to join, leaving the crowd as it was. */
export async function muster(crowd, threads) {
  const start = crowd.snapshot()
  crowd.step()
  crowd.restore(start)
  for (let tries = 0; crowd.walking.threads < threads && tries < 3000; tries++)
    await new Promise((resolve) => setTimeout(resolve, 10))
}

/** A town with enough people for several tasks of both models, which outgrows its columns halfway. */
export async function play(threads, expected = threads) {
  const tiers = [{ within: 110, every: 1 }, { every: 2 }]
  const { crowd, centre } = scenes.festival.create({ people: 8000, seed: 3, tiers, threads })
  await muster(crowd, expected)
  for (let step = 0; step < 40; step++) {
    if (step === 10)
      crowd.apply({ type: 'wall', area: { x: centre.x + 9, y: centre.y, width: 20, height: 1 } })
    if (step === 20) crowd.spawn({ count: 3000 })
    crowd.step()
  }
  await muster(crowd, expected)
  const result = { hash: crowd.hash(), threads: crowd.walking.threads }
  crowd.dispose()
  return result
}
