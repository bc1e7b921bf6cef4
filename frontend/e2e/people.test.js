import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertAccessible } from './checks.js'
import { eventually, scratch } from './machine.js'
import { code, openPeople, team } from './team.js'

const check = (n) => `def test_price${n}():\n    assert price${n}(9) == 18\n    assert price${n}(-1) == 0\n`

test('an OKR is edited, a bad target is refused in place, and the edit outlives a restart', async (t) => {
  const repo = team()
  const home = scratch('home')
  const { page, stop } = await openPeople(t, { folder: repo.dir, home })
  await page.getByRole('button', { name: 'OKRs' }).click()
  await page.getByRole('button', { name: 'Draft from the commits' }).click()
  const draft = page.getByRole('region', { name: 'Draft' })
  await draft.getByRole('checkbox', { name: 'Help a colleague grow' }).check()
  for (const other of await draft
    .locator('.objective:has-text("to improve"):not(:has-text("Make tests part")) > label input')
    .all()) {
    await other.uncheck()
  }
  await assertAccessible(page)
  await page.getByRole('button', { name: 'Adopt 6 key results' }).click()

  const results = page.getByRole('group', { name: 'Key result' })
  const first = results.first()
  await first.getByRole('button', { name: 'Details' }).click()
  await first.getByLabel('Target (%)').fill('150')
  await page.keyboard.press('Enter')
  await first.getByRole('alert').getByText('from 0% to 100%').waitFor()
  await first.getByLabel('Notes').fill('Agreed on Monday')
  assert.equal(await first.getByLabel('Target (%)').inputValue(), '150')
  await first.getByLabel('Target (%)').fill('60')
  await page.keyboard.press('Enter')
  await eventually(async () => (await first.getByLabel('Wording').inputValue()).endsWith('from 0% to 60%'))
  await first.getByLabel('Wording').fill('Test <b>most</b> changes')

  await results.nth(1).getByRole('button', { name: 'Delete this key result' }).click()
  assert.equal(await results.count(), 5)
  await page.getByRole('button', { name: 'Undo' }).click()
  await page.getByRole('button', { name: 'Add a key result' }).last().click()
  await results.last().getByLabel('Wording').fill('Give a talk')
  await results
    .last()
    .getByLabel(/^Status/)
    .selectOption('done')
  await results.last().getByRole('button', { name: 'Move this key result up' }).click()
  await page.getByText('1 done and 6 waiting.').waitFor()
  await page.getByRole('status').getByText('Saved').waitFor()
  await assertAccessible(page)
  await stop()

  for (let n = 7; n <= 9; n++)
    repo.commit(`Add price number ${n}`, { [`price${n}.py`]: code(n), [`test_price${n}.py`]: check(n) })
  const { page: again } = await openPeople(t, { folder: repo.dir, home })
  await again.getByRole('button', { name: 'OKR board' }).click()
  await again.getByText('Test <b>most</b> changes').waitFor()
  await again
    .getByRole('region', { name: 'OKR board' })
    .getByRole('button', { name: /author@example/ })
    .click()
  const kept = again.getByRole('group', { name: 'Key result' })
  await kept.first().getByText('Baseline 0% · target 60% · so far 100% over 3 changes').waitFor()
  await kept
    .first()
    .getByRole('img', { name: /^Progress/ })
    .locator('svg')
    .waitFor()
  assert.equal(await kept.first().locator('.status').innerText(), 'on track')
  assert.equal(await kept.nth(5).getByLabel('Wording').inputValue(), 'Give a talk')
  await kept.first().getByRole('button', { name: 'Details' }).click()
  assert.equal(await kept.first().getByLabel('Notes').inputValue(), 'Agreed on Monday')

  await again.getByRole('button', { name: 'Earlier versions…' }).click()
  await again.getByRole('button', { name: 'Restore' }).last().click()
  await eventually(async () => (await kept.first().getByLabel('Wording').inputValue()).endsWith('from 0% to 30%'))
})

test('identities merge, a commit is excluded, and a meeting is filed, each with undo', async (t) => {
  const { page } = await openPeople(t, { folder: team().dir })
  const profile = page.getByRole('region', { name: 'Profile' })
  await profile.getByRole('heading', { name: 'Sound code, but few tests' }).waitFor()
  await profile.getByText('It cannot see reviewing, mentoring').waitFor()
  await assertAccessible(page)

  await page.getByRole('button', { name: /^Identities/ }).click()
  await page.getByRole('button', { name: 'Merge', exact: true }).click()
  await page.getByRole('button', { name: 'Undo' }).click()
  await page.getByRole('button', { name: 'Merge', exact: true }).click()
  await page.getByRole('button', { name: 'Done' }).click()
  await profile.getByRole('button', { name: '7 changes', exact: true }).click()

  await page.getByRole('button', { name: 'Adjust: Add price number 1' }).click()
  await page.getByLabel('Whose profile').selectOption('No one: exclude it')
  await page.getByRole('button', { name: 'Save' }).click()
  await page.getByText('Give a reason').waitFor()
  await page.getByLabel('The reason').fill('A prototype')
  await page.getByRole('button', { name: 'Save' }).click()
  await profile.getByRole('button', { name: '1 excluded or reassigned' }).click()
  await page.getByRole('button', { name: 'Adjust: Add price number 1' }).click()
  await page.getByRole('button', { name: 'Undo: give it back' }).click()
  await profile.getByRole('button', { name: '7 changes', exact: true }).waitFor()

  await page.getByRole('button', { name: 'One-to-one' }).click()
  await page.getByLabel('Private notes').fill('Wants to learn testing')
  await page.getByRole('button', { name: /^We have met/ }).click()
  await page.getByText('0 changes since your last meeting').waitFor()
  await page.getByRole('button', { name: 'Reopen' }).click()
  await eventually(async () => (await page.getByLabel('Private notes').inputValue()) === 'Wants to learn testing')

  await page.getByRole('button', { name: 'Teams…' }).click()
  await page.getByLabel('Name', { exact: true }).fill('Docs')
  await page.getByLabel('Files, folders or globs').fill('dcos, readme.md')
  await page.getByText('The paths match 1 file in team. No file matches dcos.').waitFor()
  await page.getByLabel('Files, folders or globs').fill('*.md')
  await page.getByRole('button', { name: 'Save' }).click()
  await page.getByRole('button', { name: 'Profile' }).click()
  await profile.getByText('With 1 change in this period').waitFor()
})
