import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { start } from './browser.js'
import { assertAccessible } from './checks.js'
import { eventually } from './machine.js'
import { shop } from './shop.js'

test('a merged branch is one row, which opens into its commits', async (t) => {
  const repo = shop()
  repo.git('checkout', '-b', 'tax')
  const byOther = ['--author', 'Test Other <other@example.com>']
  repo.commit('Add tax', { 'tax.py': 'def tax(n):\n    return n / 5\n' }, ...byOther)
  repo.commit('Test it', { 'test_tax.py': 'def test_tax():\n    assert tax(5) == 1\n' }, ...byOther)
  repo.git('checkout', 'main')
  repo.git('merge', '--no-ff', '-m', 'Merge pull request #7 from shop/tax\n\nCharge tax', 'tax')
  const { page, card, rows } = await start(t, { folder: repo.dir })
  const showsRows = (count) => eventually(async () => (await rows.count()) === count)

  await card.getByRole('heading', { name: 'Charge tax (#7)' }).waitFor()
  await card.getByRole('button', { name: 'Test Other' }).waitFor()
  await card.getByRole('region', { name: 'Diff' }).getByText('assert').waitFor()
  await showsRows(4)
  await rows.getByText('2 commits').click()
  await showsRows(6)
  await assertAccessible(page)
  await page.keyboard.press('ArrowLeft')
  await showsRows(4)
  await page.keyboard.press('ArrowRight')
  await rows.filter({ hasText: 'Test it' }).click()
  await card.getByRole('heading', { name: 'Test it' }).waitFor()

  await page.getByRole('button', { name: 'Plain commits' }).click()
  await rows.filter({ hasText: 'Merge pull request #7' }).waitFor()
  await page.getByText('6 commits', { exact: true }).waitFor()
})

test('Settings says where a value is from, and writes the team’s file', async (t) => {
  const repo = shop()
  repo.commit('Share our settings', { '.quorum.yaml': '# Ours\nrepository:\n  files:\n    docs: [manual/**]\n' })
  const { page } = await start(t, { folder: repo.dir })
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByText('from .quorum.yaml').waitFor()
  assert.equal(await page.getByLabel('Docs', { exact: true }).inputValue(), 'manual/**')
  await page.getByLabel('Docs', { exact: true }).fill('guide/**')
  await page.keyboard.press('Enter')
  await page.getByText('yours, over .quorum.yaml').waitFor()
  await page.getByRole('button', { name: /^Write my settings/ }).click()
  await page.getByText('Commit it').waitFor()
  assert.match(readFileSync(join(repo.dir, '.quorum.yaml'), 'utf8'), /# Ours[^]*docs: \[guide\/\*\*\]/)
})
