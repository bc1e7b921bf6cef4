// What the user wrote is kept, and what is shown is true now.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { test } from 'node:test'
import { start } from './browser.js'
import { eventually, scratch, writeSettings } from './machine.js'
import { shop, TANGLED } from './shop.js'
import { openPeople, team } from './team.js'

const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' })
const saved = (page) => eventually(async () => (await page.getByText('Saving…').count()) === 0)

/** Another program's connection. The function runs one statement, and waits for it. */
function connect(t, home) {
  const shell = spawn('sqlite3', ['-bail', '-cmd', '.timeout 5000', join(home, '.local/share/quorum/quorum.db')])
  t.after(() => shell.kill())
  return async (statement) => {
    shell.stdin.write(`${statement}; SELECT 'done';\n`)
    await once(shell.stdout, 'data', { signal: AbortSignal.timeout(10_000) })
  }
}

async function showsNotes(page, expected) {
  await eventually(async () => {
    const notes = await page.getByLabel('Private notes').evaluateAll((areas) => areas.map(({ value }) => value))
    assert.deepEqual(notes.toSorted(), expected)
    return true
  }, 10_000)
}

test('notes outlive a merge and its undoing, and a double click acts once', async (t) => {
  const { page } = await openPeople(t, { folder: team().dir })
  const choose = (email) => button(page.getByRole('navigation', { name: 'People' }), new RegExp(email)).click()
  await button(page, 'Trends').click()
  await page.getByLabel('Author').selectOption({ label: 'Test Author <second@example.com>' })
  await button(page, 'People').click()
  await button(page, 'One-to-one').click()
  await page.getByLabel('Private notes').fill('First')
  await saved(page)
  await choose('second@')
  await showsNotes(page, [''])
  await page.getByLabel('Private notes').fill('Second')
  await saved(page)

  await button(page, /^Identities/).click()
  await button(page, 'Merge').dblclick()
  await button(page, 'Done').click()
  await showsNotes(page, ['First', 'Second'])
  await page.getByLabel('Private notes').first().fill('Second, edited')
  await saved(page)

  await button(page, 'Trends').click()
  await page.getByText('These could not be added up').waitFor()
  await button(page, 'To look at').waitFor()
  await button(page, 'Clear the filters').click()
  await page.getByRole('heading', { name: 'Pillars' }).waitFor()

  await button(page, 'People').click()
  await button(page, /^Identities/).click()
  await button(page, 'Undo').click()
  await button(page, 'Merge').waitFor()
  await button(page, 'Done').click()
  await choose('second@')
  await showsNotes(page, ['Second, edited'])
  await choose('author@')
  await showsNotes(page, ['First'])

  await button(page, /^We have met/).dblclick()
  await showsNotes(page, [''])
  assert.equal(await page.locator('.past-meeting').count(), 1)
})

test('a second window overwrites no note, plan or setting that it has not seen', async (t) => {
  const options = { folder: team().dir, home: scratch('home') }
  const { page: one } = await openPeople(t, options)
  await button(one, 'OKRs').click()
  await button(one, 'Draft from the commits').click()
  await button(one, /^Adopt/).click()
  await one.getByRole('region', { name: 'Plan' }).waitFor()
  const { page: two } = await openPeople(t, options)
  const inBoth = async (name, ready) => {
    for (const page of [one, two]) {
      await button(page, name).click()
      await ready(page).waitFor()
    }
  }

  const title = (page) => page.getByLabel('Objective', { exact: true }).first()
  await inBoth('OKRs', title)
  await title(one).fill('From one')
  await saved(one)
  await title(two).fill('From two')
  await button(two, 'Show that version').click()
  assert.equal(await title(two).inputValue(), 'From one')
  await button(two, 'Undo').click()
  assert.equal(await title(two).inputValue(), 'From two')
  await two.getByRole('status').getByText('Saved').waitFor()

  await inBoth('One-to-one', (page) => page.getByLabel('Private notes'))
  await one.getByLabel('Private notes').fill('From one')
  await saved(one)
  await two.getByLabel('Private notes').fill('From two')
  await showsNotes(two, ['From one', 'From two'])

  const tests = (page) => page.getByLabel('Tests', { exact: true })
  await inBoth('Settings', tests)
  await tests(one).fill('checks/**')
  await tests(one).press('Enter')
  await button(one, 'Undo').waitFor()
  await tests(two).fill('probes/**')
  await tests(two).press('Enter')
  await two.getByText('This was changed elsewhere, to "checks/**"').waitFor()
})

test('an empty plan does not hide the running one', async (t) => {
  const { page } = await openPeople(t, { folder: team().dir })
  await button(page, 'OKRs').click()
  await button(page, 'Draft from the commits').click()
  await button(page, /^Adopt/).click()
  await button(page, 'Start an empty plan').click()
  await page.getByRole('combobox', { name: 'Plan' }).waitFor()
  await button(page, 'One-to-one').click()
  await page.getByRole('columnheader', { name: 'Key result' }).waitFor()
  await button(page, 'OKRs').click()
  await page.getByRole('group', { name: 'Key result' }).first().waitFor()
})

test('the card of work that has not landed follows the files', async (t) => {
  const repo = shop()
  const { page, card } = await start(t, { folder: repo.dir })
  await button(page, 'Staged work').click()
  await page.getByText('Nothing is staged.').first().waitFor()
  repo.write({ 'refund.py': TANGLED })
  repo.git('add', '--all')
  await card.getByText('refund.py').first().waitFor()
  await button(page, 'Uncommitted work').click()
  await card.getByRole('heading', { name: /^Uncommitted/ }).waitFor()
  repo.write({ 'price.py': 'def price(n):\n    return n * 3\n' })
  await card.getByText('price.py').first().waitFor()
})

test('broken settings, a damaged card and a held database each show the way on', async (t) => {
  const home = scratch('home')
  const repo = shop()
  const { page, card, rows } = await start(t, { folder: repo.dir, home })
  await page.getByText(/^All \d+ evaluated/).waitFor()
  const sql = connect(t, home)

  const checkout = repo.git('rev-parse', 'HEAD~').trim()
  await sql(`DROP TRIGGER evaluations_are_immutable; UPDATE evaluations SET card = x'00' WHERE target = '${checkout}'`)
  await rows.filter({ hasText: 'Add the checkout' }).click()
  await page.getByText(/^The stored card \d+ is damaged/).waitFor()
  await sql('BEGIN IMMEDIATE')
  await button(page, 'Evaluate again').click()
  await page.getByText('Quorum is waiting for the database').waitFor()
  await sql('ROLLBACK')
  await card.getByRole('heading', { name: 'Add the checkout' }).waitFor()

  writeSettings(home, '{ not json')
  await button(page, 'Settings').click()
  await button(page, 'Restore a backup…').waitFor()
  assert.equal(await page.getByText('quorum config').count(), 0)
  await button(page, /^Set it aside/)
    .last()
    .click()
  await page.getByRole('heading', { name: 'Language model' }).waitFor()
})
