import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { start } from './browser.js'
import { assertAccessible } from './checks.js'
import { environment, ROOT, scratch } from './machine.js'
import { shop } from './shop.js'
import { transcript } from './transcript.js'

async function hook(home, path) {
  const child = spawn(join(ROOT, 'build/bin/quorum'), ['hook'], { env: environment(home) })
  child.stdin.end(JSON.stringify({ hook_event_name: 'Stop', transcript_path: path }))
  assert.deepEqual(await once(child, 'exit'), [0, null])
}

test('a followed folder gives a run, its recovery and its commit, each leading to the other', async (t) => {
  const repo = shop()
  const folder = scratch('transcripts')
  const { page, card } = await start(t, { folder: repo.dir })
  await page.getByRole('button', { name: 'Agents' }).click()
  await page.getByRole('button', { name: 'Add transcripts' }).click()
  const path = page.getByLabel('A transcript, or a folder of them')
  await path.fill(join(repo.dir, 'README.md'))
  await page.getByRole('button', { name: 'Read it once' }).click()
  await page.getByRole('alert').getByText('is not a transcript').waitFor()
  transcript(folder, 'guide', repo.git('rev-parse', '--short', 'HEAD').trim())
  await path.fill(folder)
  await page.getByRole('button', { name: 'Follow this folder' }).click()
  await page.getByRole('button', { name: 'Stop following' }).waitFor()
  await assertAccessible(page)

  for (const [tab, text] of [
    ['Failures', 'Read the same file, then Edit again'],
    ['Tools', 'No sequence of tools fails often enough'],
    ['Calibration', 'too few runs'],
    ['Statistics', '1 run in all'],
    ['Runs', 'Recovered from: File has not been read yet'],
  ]) {
    await page.getByRole('button', { name: tab, exact: true }).click()
    await page.getByText(text).waitFor()
    await assertAccessible(page)
  }
  const run = page.getByRole('article', { name: 'Run' })
  await run.getByRole('button', { name: /Write the guide/ }).click()
  await card.getByText('4 calls · 1 error (1 recovered from)').waitFor()
  await card.getByRole('button', { name: 'Show the run' }).click()
  await card.waitFor({ state: 'detached' })

  await page.getByLabel('Search runs').fill('guides written')
  await page.getByRole('region', { name: 'Matches' }).getByRole('listitem').first().getByRole('button').click()
  assert.match(await run.locator('li[aria-current=true]').innerText(), /The guide is written/)

  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByLabel('Each day, delete snippets').click()
  await page.getByText('Would delete 0 snippets').waitFor()
  await page.getByRole('button', { name: 'Switch it on' }).click()
  await page.getByRole('checkbox', { name: 'Each day, delete snippets', checked: true }).waitFor()
})

test('ten hooks at once, with the window open, lose nothing, and a failed one is shown', async (t) => {
  const home = scratch('home')
  const folder = scratch('transcripts')
  const { page } = await start(t, { folder: shop().dir, home })
  await page.getByRole('button', { name: 'Agents' }).click()
  await Promise.all(Array.from({ length: 10 }, (_, n) => hook(home, transcript(folder, `run${n}`, 'abcdef1'))))
  await page.getByRole('navigation', { name: 'Runs' }).getByRole('listitem').nth(9).waitFor()
  await page.getByRole('button', { name: 'Failures' }).click()
  await page.getByText('10 times', { exact: true }).waitFor()

  await hook(home, join(folder, 'gone.jsonl'))
  await page.getByRole('button', { name: 'Sources' }).click()
  assert.match(await page.getByRole('alert').innerText(), /last error.*no file or folder .*gone\.jsonl/)
})

test('a folder that is found is read only when asked, runs filter by repository, and each agent has its entry', async (t) => {
  const home = scratch('home')
  mkdirSync(join(home, '.claude/projects'), { recursive: true })
  transcript(join(home, '.claude/projects'), 'found', 'abcdef1')
  const { page } = await start(t, { folder: shop().dir, home, screen: 'Agents' })
  await page.getByRole('button', { name: 'Add transcripts' }).click()
  await page.getByRole('heading', { name: 'Found on this machine, and not read' }).waitFor()
  await page.getByRole('button', { name: 'Follow ~/.claude/projects' }).click()
  await page.getByRole('button', { name: 'Runs', exact: true }).click()
  await page.getByRole('article', { name: 'Run' }).waitFor()
  await page.getByLabel('Only in this repository').check()
  await page.getByText('No run matches').waitFor()

  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByLabel('Agent to set up').selectOption('Codex')
  await page.getByText('[mcp_servers.quorum]').waitFor()
  await assertAccessible(page)
})
