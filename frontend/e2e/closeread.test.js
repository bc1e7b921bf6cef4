import assert from 'node:assert/strict'
import { test } from 'node:test'
import { start } from './browser.js'
import { assertAccessible, quorum } from './checks.js'
import { eventually, repository, scratch } from './machine.js'
import { shop } from './shop.js'

const heading = (card, name) => card.getByRole('heading', { level: 1, name }).waitFor()

test('a close read is on the first screen, in the diff, the list and the queue, and in no profile', async (t) => {
  const repo = shop()
  repo.commit('Tidy the schema', { 'migrations/002_tidy.sql': '-- Tidy up\nDROP TABLE orders;\n' })
  const home = scratch('home')
  const { page, card, rows } = await start(t, { folder: repo.dir, home })
  await page.setViewportSize({ width: 1024, height: 700 })
  await page.getByText('All 4 evaluated').waitFor()
  await heading(card, 'Tidy the schema')

  assert.equal(await card.locator('.verdict strong').innerText(), 'Read closely')
  assert.equal(JSON.parse(quorum(repo.dir, home, 'evaluate', '--json')).recommendation, 'needs discussion')
  const reads = card.getByRole('group', { name: 'Close reads' })
  const { y, height } = await reads.boundingBox()
  assert.ok(y + height < 700)
  await assertAccessible(page)
  await reads.getByRole('button', { name: '002_tidy.sql:2' }).click()
  assert.match(await card.locator('.line.focused').innerText(), /DROP TABLE orders/)
  assert.match(await card.locator('.line.focused + .inline-finding').innerText(), /data can be lost/)

  assert.match(await rows.first().innerText(), /read closely/)
  assert.match(await rows.filter({ hasText: 'Write the guide' }).innerText(), /docs only/)
  await page.keyboard.press('f')
  await page.getByLabel('To read closely').check()
  await eventually(async () => (await rows.count()) === 1)
  assert.match(await rows.first().innerText(), /Tidy the schema[^]*data can be lost/)

  await page.getByRole('button', { name: 'Trends' }).click()
  await page.getByRole('complementary', { name: 'Queue' }).getByText('data can be lost').waitFor()
  const profile = quorum(repo.dir, home, 'export', '--author', 'Test Author', '--format', 'md')
  assert.doesNotMatch(profile, /read closely|data can be lost/i)
})

test('the conversation shows a withdrawn finding, with evidence from outside the change', async (t) => {
  const repo = repository('cart')
  repo.commit('Add prices', {
    'price.py': 'def price(n):\n    return n * 2\n',
    'tests/helpers.py': 'from price import price\n\n\ndef costs(n, want):\n    assert price(n) == want\n',
  })
  repo.commit('Test the prices', {
    'tests/test_price.py': 'from tests.helpers import costs\n\n\ndef test_price():\n    costs(1, 2)\n',
  })
  const { page, card } = await start(t, { folder: repo.dir })
  await heading(card, 'Test the prices')

  const conversation = card.getByRole('region', { name: 'Conversation' })
  await conversation.getByText('One finding was cross-examined, and withdrawn.').waitFor()
  const findings = card.getByRole('region', { name: 'Findings' })
  assert.equal(await findings.getByRole('listitem').count(), 0)
  await findings.getByRole('button', { name: 'See why' }).click()
  const examination = conversation.locator('.examination:focus')
  assert.match(
    await examination.innerText(),
    /Withdrawn[^]*examined it[^]*tests\/helpers\.py[^]*not part of this change/,
  )
  assert.match(await examination.locator('.excerpt').innerText(), /assert price\(n\) == want/)
  await assertAccessible(page)

  const analyst = conversation.getByText('Business Analyst')
  assert.equal(await analyst.isVisible(), false)
  await conversation.getByRole('button', { name: /opening statements/ }).click()
  await analyst.waitFor()
})
