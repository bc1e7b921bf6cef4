import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { start } from './browser.js'
import { assertAccessible, quorum } from './checks.js'
import { scratch } from './machine.js'
import { shop, TANGLED } from './shop.js'
import { transcript } from './transcript.js'

/** Enough commits for a profile, the last of them with a long discussion. */
function busyShop() {
  const repo = shop()
  for (const name of ['tax', 'refund', 'basket', 'voucher']) {
    repo.commit(`Add the ${name}`, { [`${name}.py`]: TANGLED.replaceAll('cart', name) })
  }
  return repo
}

// This runs in the page.
function cutOff() {
  const all = (selector) => [...document.querySelectorAll(selector)]
  return [
    ...all('main :is(button, select, input, h1)').filter((one) => one.getBoundingClientRect().right > innerWidth + 1),
    ...all('.page, .card, .pillar-table').filter((one) => one.scrollWidth > one.clientWidth + 1),
    ...all('ol:not([hidden]) .turn').filter((one) => one.clientWidth < one.closest('section').clientWidth * 0.9),
  ].map((one) => one.outerHTML.slice(0, 200))
}

// QUORUM_REAL_REPO walks through a real history, and QUORUM_KEEP_SCREENS names a folder for pictures.
test('every screen and tab, with data in it, fits a small window and is accessible in light and dark', async (t) => {
  const repo = busyShop()
  const home = scratch('home')
  const stumble = [
    { type: 'tool_use', name: 'Grep', input: { pattern: 'price' } },
    { type: 'tool_result' },
    { type: 'tool_use', name: 'Write', input: { file_path: 'prices.md' } },
    { type: 'error', message: 'The folder is read-only.' },
  ]
  quorum(
    repo.dir,
    home,
    'ingest',
    transcript(
      scratch('runs'),
      'guide',
      repo.git('rev-parse', '--short', 'HEAD').trim(),
      Array(5).fill(stumble).flat(),
    ),
  )
  const { page, card } = await start(t, { folder: process.env.QUORUM_REAL_REPO ?? repo.dir, home })
  await page.setViewportSize({ width: 1024, height: 700 })
  await page.getByText(/^All .* evaluated/).waitFor({ timeout: 120_000 })

  const button = (name) => page.getByRole('button', { name })
  const shows = (text) => () => page.getByText(text).first().waitFor()
  // These bring up the data, so that no empty screen passes in its place.
  const filled = {
    Overview: async () => {
      if (await button('Show the week').count()) await button('Show the week').click()
      await page.getByRole('region', { name: 'What shipped' }).waitFor()
    },
    'Code map': async () => {
      await page.getByRole('region', { name: 'Files, worst first' }).getByRole('button').first().click()
      await page.getByRole('region', { name: 'About this file' }).waitFor()
    },
    Commits: () => card.getByRole('region', { name: 'Evaluations' }).waitFor(),
    People: async () => {
      // A real history may have ended before the period.
      if (await button('Show the period').count()) await button('Show the period').click()
      const profile = page.getByRole('region', { name: 'Profile' })
      await (process.env.QUORUM_REAL_REPO ? profile : profile.getByRole('row', { name: /^Commit score/ })).waitFor()
    },
    'People, OKRs': async () => {
      // The first person of a real history may have too few commits for a draft.
      if (process.env.QUORUM_REAL_REPO) return
      await button('Draft from the commits').click()
      await button(/^Adopt/).click()
      await button('Details').first().click()
    },
    'People, One-to-one': shows('Private notes'),
    Agents: shows('Recovered from: File has not been read yet'),
    'Agents, Failures': shows('What worked'),
    'Agents, Tools': shows('Write fails 100% of the time after Grep'),
    'Agents, Calibration': shows('too few runs'),
    'Agents, Statistics': shows('1 run in all'),
  }
  const check = async (name) => {
    await page.locator('main .loading:visible').first().waitFor({ state: 'detached' })
    await filled[name]?.()
    delete filled[name]
    await assertAccessible(page)
    assert.deepEqual(await page.evaluate(cutOff), [], name)
    for (const colorScheme of process.env.QUORUM_KEEP_SCREENS ? ['light', 'dark'] : []) {
      await page.emulateMedia({ colorScheme })
      await page.screenshot({ path: join(process.env.QUORUM_KEEP_SCREENS, `${name} ${colorScheme}.png`) })
    }
  }
  const tabs = page.locator('main header .tabs button:visible')
  for (const name of [
    'Overview',
    'Commits',
    'Code map',
    'People',
    'Trends',
    'Track record',
    'Agents',
    'Documents',
    'Settings',
  ]) {
    await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name }).click()
    await check(name)
    for (const tab of (await tabs.allInnerTexts()).slice(1)) {
      await tabs.filter({ hasText: tab }).click()
      await check(`${name}, ${tab}`)
    }
  }
  assert.deepEqual(Object.keys(filled), [], 'screens that were never reached')
})

test('a repository can be removed with all that is stored about it', async (t) => {
  const { page, card } = await start(t, { folder: shop().dir })
  await card.waitFor()
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('button', { name: /^Remove .* from Quorum/ }).click()
  await assertAccessible(page)
  await page.getByRole('button', { name: 'Delete all of it' }).click()
  await page.getByRole('button', { name: 'Restore a backup…' }).waitFor()
  await page.getByRole('heading', { name: 'Quorum', exact: true }).waitFor()
  assert.equal(await page.getByRole('region', { name: 'Recent repositories' }).count(), 0)
})
