import assert from 'node:assert/strict'
import { test } from 'node:test'
import { start } from './browser.js'
import { quorum } from './checks.js'
import { eventually, scratch } from './machine.js'
import { shop } from './shop.js'
import { transcript } from './transcript.js'

const heading = (root, name) => root.getByRole('heading', { name, exact: true }).waitFor()

/** Playwright's own mouse has no side buttons. */
async function clickSideButton(page, button) {
  const session = await page.context().newCDPSession(page)
  for (const type of ['mousePressed', 'mouseReleased']) {
    await session.send('Input.dispatchMouseEvent', { type, button, x: 700, y: 400, clickCount: 1 })
  }
}

test('cards, profiles and runs lead to each other, and Back and Forward retrace the way', async (t) => {
  const repo = shop()
  const home = scratch('home')
  repo.commit('Add the tax', { 'tax.py': 'def tax(n):\n    return n / 5\n' }, '--author', 'Old Name <Old@example.com>')
  quorum(repo.dir, home, 'ingest', transcript(scratch('runs'), 'tax', repo.git('rev-parse', '--short', 'HEAD').trim()))
  repo.commit('Map a name', { '.mailmap': 'Test Other <other@example.com> <old@example.com>\n' })
  const { page, card, rows } = await start(t, { folder: repo.dir, home })
  const back = page.getByRole('button', { name: 'Back', exact: true })
  const forward = page.getByRole('button', { name: 'Forward', exact: true })
  const run = page.getByRole('article', { name: 'Run' })
  const dialog = page.getByRole('dialog', { name: 'A commit’s card' })
  await page.getByText('All 5 evaluated').waitFor()
  await heading(card, 'Map a name')
  assert.deepEqual([await back.isEnabled(), await forward.isEnabled()], [true, false])

  await rows.filter({ hasText: 'Add the tax' }).click()
  await card.getByRole('button', { name: 'Show the run' }).click()
  await run.getByRole('button', { name: /Add the tax/ }).click()
  await dialog.getByRole('button', { name: 'Test Other' }).click()
  await heading(page, 'Test Other')

  await page.keyboard.press('Alt+ArrowLeft')
  await heading(dialog, 'Add the tax')
  await clickSideButton(page, 'back')
  await dialog.waitFor({ state: 'detached' })
  await run.waitFor()
  await page.keyboard.press('Control+[')
  await heading(card, 'Add the tax')
  await back.click()
  await heading(card, 'Map a name')

  await page.keyboard.press('Alt+ArrowRight')
  await heading(card, 'Add the tax')
  await clickSideButton(page, 'forward')
  await run.waitFor()
  await forward.click()
  await dialog.getByRole('button', { name: 'Close' }).click()
  await run.waitFor()
  assert.equal(await forward.isEnabled(), true)
  await page.keyboard.press('t')
  await heading(page, 'Trends')
  assert.equal(await forward.isEnabled(), false)
})

test('filters and steps through a list add nothing to the history, and a screen is found as it was left', async (t) => {
  const { page, card } = await start(t, { folder: shop().dir })
  await page.getByText('All 3 evaluated').waitFor()
  await heading(card, 'Write the guide')
  for (const next of ['Add the checkout', 'Add prices']) {
    await page.keyboard.press('j')
    await heading(card, next)
  }
  await page.keyboard.press('t')
  await page.getByLabel('Path').pressSequentially('check.py')
  for (let i = 0; i < '.py'.length; i++) await page.keyboard.press('ArrowLeft')
  await page.keyboard.type('out')
  await page.getByText('1 change on main').waitFor()

  await page.getByRole('button', { name: 'Export…' }).click()
  await page.keyboard.press('Alt+ArrowLeft')
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click()
  await page.keyboard.press('Alt+ArrowLeft')
  await heading(card, 'Add prices')
  await page.keyboard.press('Alt+ArrowLeft')
  await heading(page, 'Overview')
  assert.equal(await page.getByRole('button', { name: 'Back', exact: true }).isEnabled(), false)
  await page.keyboard.press('t')
  assert.equal(await page.getByLabel('Path').inputValue(), 'checkout.py')
})

test('coming back to a card that was evaluated again does not evaluate it once more', async (t) => {
  const { page, card, rows } = await start(t, { folder: shop().dir })
  const evaluations = card.getByRole('region', { name: 'Evaluations' }).locator('tbody tr')
  await page.getByText('All 3 evaluated').waitFor()
  await card.getByRole('button', { name: 'Evaluate again' }).click()
  await eventually(async () => (await evaluations.count()) === 2)
  await rows.filter({ hasText: 'Add prices' }).click()
  await heading(card, 'Add prices')
  await page.keyboard.press('Alt+ArrowLeft')
  await heading(card, 'Write the guide')
  await evaluations.first().waitFor()
  assert.equal(await evaluations.count(), 2)
})

test('an author with nothing on the integration branch leads to no one else’s profile', async (t) => {
  const repo = shop()
  repo.git('checkout', '-b', 'topic')
  repo.commit(
    'Add refunds',
    { 'refund.py': 'def refund(n):\n    return -n\n' },
    '--author',
    'Test New <new@example.com>',
  )
  repo.git('checkout', 'main')
  const { page, card } = await start(t, { folder: repo.dir })
  await page.getByText('All 3 evaluated').waitFor()
  await page.getByRole('button', { name: 'Branch…' }).click()
  await page.getByRole('button', { name: 'Review', exact: true }).click()
  await card.getByRole('button', { name: 'Test New' }).click()
  await heading(page, 'No profile for new@example.com')
})

test('a fault in drawing one screen leaves the rest of the window at work', async (t) => {
  const { page, card } = await start(t, { folder: shop().dir })
  await page.getByText('All 3 evaluated').waitFor()
  await page.evaluate(() => {
    const { Trends } = window.go.bindings
    const real = Trends.Trends
    Trends.Trends = async () => ({ authors: null })
    window.mend = () => (Trends.Trends = real)
  })
  await page.keyboard.press('t')
  await heading(page, 'This screen could not be shown')
  await page.keyboard.press('Escape')
  await heading(card, 'Write the guide')

  await page.keyboard.press('t')
  await heading(page, 'This screen could not be shown')
  await page.evaluate(() => window.mend())
  await page.getByRole('button', { name: 'Try again' }).click()
  await heading(page, 'Trends')
})
