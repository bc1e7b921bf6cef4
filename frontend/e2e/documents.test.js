import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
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
  await card.getByText('19 → 31 needs work').waitFor()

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

  quorum(repo.dir, home, 'feedback', 'record', 'a.md', '--before=50', '--after=60', '--strategy=chat')
  await page.getByRole('button', { name: 'Feedback' }).click()
  await page.getByRole('row', { name: /Test Author 1 100% 0% \+17\.0/ }).waitFor()

  await page.getByRole('button', { name: 'Record feedback…' }).click()
  const round = page.getByRole('dialog', { name: 'Record feedback' })
  const fields = { Document: ' ', 'Score before': '62.5', 'Score after': '60', Agent: 'writer', Strategy: 'checklist' }
  for (const [label, value] of Object.entries(fields)) await round.getByLabel(label).fill(value)
  await round.getByRole('button', { name: 'Record' }).click()
  await round.getByText("Feedback needs an artifact's path").waitFor()
  await assertAccessible(page)
  await round.getByLabel('Document').fill('adr/0001-queues.md')
  await round.getByRole('button', { name: 'Record' }).click()
  await page.getByRole('row', { name: 'writer 1 0% 100% -2.5' }).waitFor()
  await page.getByRole('button', { name: 'Compare' }).click()
  await page.getByText('Too few samples to test').waitFor()
  await assertAccessible(page)

  await page.getByRole('button', { name: 'Export…' }).click()
  const exporting = page.getByRole('dialog', { name: 'Export to AIWG' })
  await exporting.getByRole('button', { name: 'Export' }).click()
  await exporting.getByText('and 3 feedback records into').waitFor()
  const { records } = JSON.parse(readFileSync(join(repo.dir, '.aiwg/metrics/feedback/records.json'), 'utf8'))
  const { agent, delta, category, strategy } = records.at(-1)
  assert.deepEqual([agent, delta, category, strategy], ['writer', -2.5, 'adr', 'checklist'])
  await exporting.getByRole('button', { name: 'Export' }).click()
  await exporting.getByText('records.json exists').waitFor()
  await assertAccessible(page)
})
