import assert from 'node:assert/strict'
import { test } from 'node:test'
import { start } from './browser.js'
import { assertAccessible, quorum } from './checks.js'
import { repository, scratch } from './machine.js'

const DRAFT = '# Use queues\n\n## Context\n\nOrders pile up. <img src=x> ![logo](logo.png)\n\n## Decision\n\nTBD\n'
const BETTER = `${DRAFT}\n## Status\n\nAccepted\n`

test('a document has a checklist and a history, an edit is feedback, and a pattern previews as it is typed', async (t) => {
  const repo = repository('shop')
  const home = scratch('home')
  repo.commit('Draft the record', { 'adr/0001-queues.md': DRAFT, 'runbooks/restart.md': '# Restart\n\n## Steps\n' })
  repo.commit('Accept the record', { 'adr/0001-queues.md': BETTER })
  const { page, card } = await start(t, { folder: repo.dir, home })
  await card.getByText('31 → 43 needs work').waitFor()

  await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: 'Documents' }).click()
  const checklist = page.getByRole('complementary', { name: 'Checklist' })
  const text = page.getByRole('article', { name: 'Document' })
  await checklist.getByRole('listitem').filter({ hasText: 'A placeholder' }).getByRole('button').click()
  assert.equal((await text.locator('[aria-current=true]').innerText()).trim(), 'TBD')
  assert.equal(await text.locator('img').count(), 0)
  await checklist.getByText('Score by commit').waitFor()
  await assertAccessible(page)

  repo.write({ 'adr/0001-queues.md': BETTER.replace('TBD', 'A queue.') })
  await page.getByRole('button', { name: 'Assess again' }).click()
  await checklist.getByText('48 needs work').waitFor()

  await page.getByRole('button', { name: /restart\.md/ }).click()
  await page.getByRole('button', { name: 'Write a pattern of your own' }).click()
  await checklist.getByText('100 excellent').waitFor()
  const pattern = page.getByRole('textbox', { name: 'Pattern' })
  await pattern.fill('{"id": "runbook", "required": [{"id": "undo", "pattern": "(Undo"}]}')
  await checklist.getByText('The rule "undo" is not a regular expression').waitFor()
  await pattern.fill('{"id": "runbook", "required": [{"pattern": "Undo"}, {"pattern": "Steps"}]}')
  await checklist.getByText('70 acceptable').waitFor()
  await page.getByRole('button', { name: 'Save the pattern' }).click()
  await page.getByRole('button', { name: /restart\.md 70 acceptable/ }).waitFor()

  for (const name of ['chat', 'checklist']) {
    quorum(repo.dir, home, 'feedback', 'record', 'a.md', '--before=50', '--after=60', `--strategy=${name}`)
  }
  await page.getByRole('button', { name: 'Feedback' }).click()
  await page.getByRole('row', { name: /Test Author 1 100% 0% \+5\.0/ }).waitFor()
  await page.getByRole('button', { name: 'Compare' }).click()
  await page.getByText('Too few samples to test').waitFor()
  await assertAccessible(page)
})
