import assert from 'node:assert/strict'
import { test } from 'node:test'
import { start } from './browser.js'
import { shop, TANGLED } from './shop.js'

test('the app opens on the week, where a key marks what was handled, and a card leads to its hotspot', async (t) => {
  const repo = shop()
  const branches = (version) =>
    Array.from({ length: 30 }, (_, i) => `    if order.kind == ${i}:\n        total += rate_${i}(order)\n`).join('') +
    `    return total + ${version}\n`
  for (const version of [1, 2, 3, 4]) {
    repo.commit(`Fix the total, part ${version}`, {
      'till/total.py': `def total(order):\n${branches(version)}`,
      'tax.py': TANGLED,
    })
  }
  const { page, card } = await start(t, { folder: repo.dir, screen: '' })
  await page.getByText(/^All .* evaluated/).waitFor()
  const needs = page.getByRole('region', { name: 'What needs you' })
  const waiting = needs.getByRole('listitem')
  await page.getByText(/^7 changes landed/).waitFor()
  const before = await waiting.count()
  await page.keyboard.press('h')
  await needs.getByText('is handled.').waitFor()
  await waiting.nth(before - 1).waitFor({ state: 'detached' })
  await needs.getByRole('button', { name: 'Undo' }).click()
  await waiting.nth(before - 1).waitFor()

  await page.getByRole('button', { name: 'Copy as Markdown' }).click()
  await page.getByText('Copied.').waitFor()

  await page
    .getByRole('region', { name: 'What went wrong' })
    .getByRole('button', { name: 'Fix the total, part 4' })
    .click()
  await card.getByRole('button', { name: 'till/total.py', exact: true }).first().click()
  const file = page.getByRole('region', { name: 'About this file' })
  await file.getByText('4 changes, with 4 fixes').waitFor()
  assert.match(await file.innerText(), /hotspot[^]*total\sline 1: .*30 branches/)

  await page.getByRole('button', { name: 'Zoom into till/' }).click({ position: { x: 8, y: 5 } })
  await page.getByText('1 file of source').waitFor()
})
