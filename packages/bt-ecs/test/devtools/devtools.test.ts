import { fileURLToPath } from 'node:url'
import { mountDevtools } from 'bt-ecs/devtools'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { chromiumIsAbsent, launchChromium } from '../../../../test/chromium.ts'
import { serveSite } from '../../../../test/site.ts'

test('a wrong parent or source is refused by name', () => {
  expect(() => mountDevtools(null, {})).toThrow(/parent must be an element/)
  expect(() => mountDevtools({ append() {} }, {})).toThrow(
    /source must be a behaviour system or a message port/,
  )
})

describe.skipIf(chromiumIsAbsent)('in Chromium', () => {
  let site: Awaited<ReturnType<typeof serveSite>>
  let browser: Awaited<ReturnType<typeof launchChromium>>
  beforeAll(async () => {
    ;[site, browser] = await Promise.all([
      serveSite(fileURLToPath(new URL('game', import.meta.url))),
      launchChromium(),
    ])
  })
  afterAll(() => Promise.all([browser?.close(), site?.close()]))

  test.each(['local', 'worker'])('the panel inspects, counts and breaks, with a %s system', async (where) => {
    const page = await browser.newPage()
    const errors = []
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    page.on('pageerror', (error) => errors.push(error.message))
    const run = (...command) => page.evaluate((command) => window.run(...command), command)
    const button = (name) => page.getByRole('button', { name, exact: true })
    const soon = (read) => expect.poll(read, { timeout: 30_000 })
    const texts = (selector) => soon(() => page.locator(selector).allTextContents())
    const counts = (label) =>
      soon(() =>
        page
          .locator('.row', { has: button(label) })
          .locator('.count')
          .allTextContents(),
      )

    await page.goto(`${site.url}?${where}`)
    await button('patrol').waitFor()
    await run('update', 0.2)
    await run('hurt', 4)
    await run('update', 0.1)
    await counts('patrol').toEqual(['4', '', '1'])
    await counts('hurt?').toEqual(['', '14', ''])
    await button('flee').click()
    await soon(() => page.evaluate('window.lit')).toEqual([4])
    await button('Reset counts').click()
    await counts('hurt?').toEqual(['', '', ''])

    await page.evaluate('devtools.select(2)')
    await page.getByRole('heading', { name: 'Guard 2' }).waitFor()
    await run('update', 0.1)
    await texts('.summary').toEqual(['Running patrol, because hurt? failed.'])
    await texts('.why .name').toEqual(['selector', 'escape', 'hurt?', 'timeout 5', 'patrol'])
    await texts('.agent .row .mark').toEqual(['►', '✕', '✕', '', '►', '►'])
    await texts('.values dd').toEqual([
      'x 1.5, y 2',
      'obey a function, self obey a function, self …',
      '4.7 s left',
    ])

    // One agent's breakpoint lets the others pass, and stops a frame of several steps at the first.
    await button('Breakpoint on flee').click()
    await button('#2 enters flee ✕').waitFor()
    await run('hurt', 1)
    expect(await run('update', 0.2)).toBe(2)
    await run('hurt', 2)
    expect(await run('update', 0.3)).toBe(1)
    await page.getByText('Paused: Guard 2 entered flee in "escape"').waitFor()
    await texts('.summary').toEqual(['Running flee in "escape", because hurt? succeeded. Stopped patrol.'])
    await button('Resume').click()
    await button('Resume').waitFor({ state: 'hidden' })

    // Anyone's breakpoint follows its node at once when a branch is put above it, and has the whole tick of someone who was not being watched.
    await button('Heat map').click()
    await counts('flee').toEqual(['3', '', ''])
    await button('Breakpoint on flee').click()
    await button('Anyone enters flee ✕').waitFor()
    await run('addGuard')
    await run('reloadAndHurt', [5, 6])
    await page.getByText('Paused: Guard 5 entered flee in "escape" (1 of 2)').waitFor()
    await button('<img src=x>').waitFor()
    await page.getByRole('heading', { name: 'Guard 5' }).waitFor()
    await texts('.why .name').toEqual([
      'selector',
      '<img src=x>',
      'escape',
      'hurt?',
      'flee',
      'patrol',
      'timeout 5',
    ])
    await button('Next').click()
    await page.getByRole('heading', { name: 'Guard 6' }).waitFor()
    await texts('.summary').toEqual([
      'Running flee in "escape", because hurt? succeeded, and <img src=x> failed.',
    ])

    // Neither the pick nor a breakpoint passes to the stranger who gets the id.
    await button('Breakpoint on patrol').click()
    await button('#6 enters patrol ✕').waitFor()
    await button('Resume').click()
    await soon(() => run('update', 0.1)).toBe(1)
    await run('replace', 6)
    await page.getByText('Entity 6 is not running a tree.').waitFor()
    await button('#6 enters patrol ✕').waitFor({ state: 'hidden' })
    expect(await run('update', 0.3)).toBe(3)

    // A key is changed and a result is forced, for the picked agent alone.
    await page.evaluate('devtools.select(3)')
    await page.getByTitle('Change post').click()
    await page.keyboard.type('4, x\n')
    await page.getByText(/^key "post" must be/).waitFor()
    await page.getByTitle('Change post').click()
    await page.keyboard.type('4, 5\n')
    await page.getByText('x 4, y 5').waitFor()
    await page.getByLabel('Leaf to force').selectOption('hurt? in "escape"')
    await button('Force success').click()
    await button('hurt? in "escape": always success ✕').waitFor()
    await run('update', 0.1)
    await page.getByText('Paused: Guard 3 entered flee in "escape"', { exact: true }).waitFor()
    await button('hurt? in "escape": always success ✕').click()
    await button('Resume').click()
    await soon(() => run('update', 0.1)).toBe(1)
    await page.getByText(/^Running patrol/).waitFor()

    await run('send', 'niose')
    await page.getByText('Sent, but no tree listens: niose').waitFor()

    await run('addNamesake')
    await button('Heat map').click()
    await page.getByLabel('Tree', { exact: true }).selectOption('tree (2)')
    await button('idle').waitFor()
    await run('addNamesake')
    await texts('.crowd option').toEqual(['tree', 'tree (2)', 'tree (3)'])
    expect(await page.getByLabel('Tree', { exact: true }).inputValue()).toBe('tree (2)')

    // Out of sight and with no breakpoints, it costs nothing.
    for (const name of ['#2 enters flee ✕', 'Anyone enters flee ✕']) await button(name).click()
    for (const [change, isInspected] of [
      ['panel.hidden = true', false],
      ['panel.hidden = false', true],
      ['devtools.dispose()', false],
    ]) {
      await page.evaluate(change)
      await soon(() => run('isInspected')).toBe(isInspected)
    }
    expect(errors).toEqual([])
    await page.close()
  })
})
