import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { start } from './browser.js'
import { assertAccessible, quorum } from './checks.js'
import { environment, eventually, repository, scratch } from './machine.js'
import { shop, TANGLED } from './shop.js'

const heading = (card, name) => card.getByRole('heading', { level: 1, name }).waitFor()
const rowCount = (rows, count) => eventually(async () => (await rows.count()) === count)

test('from opening a repository to the timeline, the chart and the diff', async (t) => {
  const repo = shop()
  const home = scratch('home')
  const { page, card, rows } = await start(t, { folder: repo.dir, home })
  await page.getByText('All 3 evaluated').waitFor()
  await rows.filter({ hasText: 'Add the checkout' }).click()
  await heading(card, 'Add the checkout')

  const printed = quorum(repo.dir, home, 'evaluate', 'HEAD~1', '--json')
  const score = JSON.parse(printed).metrics.commitScore.toFixed(1)
  assert.equal(await card.locator('.verdict .gauge').innerText(), score)
  assert.equal(await rows.nth(1).locator('.score').innerText(), score)
  assert.equal(await card.locator('.pillar').count(), 7)

  await card.getByRole('button', { name: /Quality/ }).click()
  assert.match(
    await card.getByRole('region', { name: 'Why this score' }).innerText(),
    /−2\.5\s+checkout in checkout\.py/,
  )

  const conversation = await card.getByRole('region', { name: 'Conversation' }).innerText()
  assert.match(conversation, /Round 1: each reviewer alone[^]*Round 2: cross-examination/)
  assert.match(conversation, /I had not seen .*swallowed-error at checkout\.py:4.*So I move/)
  await card.getByRole('region', { name: 'Convergence' }).scrollIntoViewIfNeeded()
  await card
    .getByRole('img', { name: /^Convergence in round 1/ })
    .getByText('Target 0.75')
    .waitFor()

  await card.getByRole('region', { name: 'Findings' }).getByRole('button', { name: 'checkout.py:4' }).click()
  const focused = card.locator('.line.focused')
  assert.equal(await focused.locator('.syntax-keyword').innerText(), 'except')
  assert.match(await card.locator('.line.focused + .inline-finding').innerText(), /catches every exception/)
  await eventually(async () => (await focused.boundingBox()).y < 860)

  await assertAccessible(page)

  await card.getByRole('button', { name: 'Evaluate again' }).click()
  await card.getByRole('region', { name: 'Evaluations' }).getByRole('table').getByRole('button').click()
  await card.getByText('This is an earlier evaluation.').waitFor()
})

test('search, filters and keys', async (t) => {
  const { page, card, rows } = await start(t, { folder: shop().dir })
  await heading(card, 'Write the guide')
  await page.getByText('All 3 evaluated').waitFor()
  const section = (name) => card.getByRole('region', { name })
  assert.equal(await section('Pillars').getByText('not assessed', { exact: true }).count(), 4)
  await section('Evaluations').getByText('docs only').waitFor()
  await page.keyboard.press('j')
  await heading(card, 'Add the checkout')

  await page.keyboard.press('/')
  await page.keyboard.type('prices')
  await rowCount(rows, 1)
  await page.keyboard.type(' jk')
  await page.getByRole('button', { name: 'Clear search and filters' }).click()

  await page.keyboard.press('f')
  await page.getByLabel('Author', { exact: false }).last().selectOption('Test Other')
  await page.getByText('1 of 3 changes').waitFor()
  await page.getByRole('button', { name: 'Clear' }).click()
  await page.getByLabel('Score at least').selectOption('8')
  await eventually(async () => (await rows.allInnerTexts()).join().match(/^Add prices[^,]*$/))
  await page.getByLabel('From').fill('last week')
  await page.getByText('Cannot read the date').waitFor()

  await page.keyboard.press('Control+k')
  await page.keyboard.type('short')
  await page.keyboard.press('Enter')
  await page.getByRole('dialog', { name: 'Keyboard shortcuts' }).getByText('Next in the list').waitFor()
})

test('a long history is virtualised, and its evaluation can be cancelled and jumped', async (t) => {
  const repo = repository('long')
  const commits = Array.from({ length: 20_000 }, (_, i) => {
    const code = `def step():\n    return ${i}\n`
    return `commit refs/heads/main\ncommitter Test Author <a@example.com> ${1.7e9 + i} +0000\ndata <<END\nStep ${i}\nEND\nM 644 inline a.py\ndata ${code.length}\n${code}\n`
  })
  execFileSync('git', ['fast-import', '--quiet'], {
    cwd: repo.dir,
    input: commits.join(''),
    env: environment(repo.dir),
  })
  const { page, card, rows } = await start(t, { folder: repo.dir })
  await page.getByRole('button', { name: 'Cancel' }).click()
  await page.getByRole('button', { name: 'Resume' }).waitFor()
  assert.ok((await rows.count()) < 50)

  await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, list.scrollHeight))
  const oldest = rows.filter({ has: page.getByText('Step 0', { exact: true }) })
  assert.equal(await oldest.locator('.score').innerText(), '…')
  await oldest.click()
  await heading(card, 'Step 0')
  await oldest.getByText(/^\d\.\d$/).waitFor()
})

test('a branch, staged work and uncommitted work are reviewed', async (t) => {
  const repo = shop()
  repo.git('checkout', '-b', 'refunds')
  repo.commit('Add refunds', { 'refund.py': 'def refund(n):\n    return -n\n' })
  repo.commit('Test refunds', { 'test_refund.py': 'def test_refund():\n    assert refund(1) == -1\n' })
  repo.write({ 'staged.py': TANGLED, 'loose.py': 'def loose():\n    breakpoint()\n' })
  repo.git('add', 'staged.py')
  const { page, card, rows } = await start(t, { folder: repo.dir })
  await rowCount(rows, 5)

  await page.getByRole('button', { name: 'Branch…' }).click()
  await page.getByRole('button', { name: 'Review', exact: true }).click()
  await card.getByText('Its 2 commits are taken as one change.').waitFor()

  await page.getByRole('button', { name: 'Staged work' }).click()
  await heading(card, 'Staged work')
  await card.locator('.file').first().waitFor()
  assert.equal(await card.locator('.file').count(), 1)
  await page.getByRole('button', { name: 'Uncommitted work' }).click()
  await card.locator('.inline-finding', { hasText: 'stops in the debugger' }).waitFor()

  await page.getByRole('combobox', { name: 'Branch' }).selectOption('main')
  await rowCount(rows, 3)
})

test('new commits appear, Fetch brings more, and the next visit says what is new', async (t) => {
  const origin = shop()
  const clone = repository('clone', origin.dir)
  const home = scratch('home')
  const first = await start(t, { folder: clone.dir, home })
  await rowCount(first.rows, 3)
  clone.commit('Made meanwhile', { 'a.md': 'a\n' })
  await first.rows.filter({ hasText: 'Made meanwhile' }).getByText('new').waitFor()

  origin.commit('Made upstream', { 'b.md': 'b\n' })
  await first.page.getByRole('button', { name: 'Fetch' }).click()
  await first.page.getByText('Fetched just now').waitFor()
  await first.page.getByText('origin/main has 1 more commit').waitFor()
  await first.stop()

  clone.commit('Made while away', { 'c.md': 'c\n' })
  const { page, rows } = await start(t, { home })
  await page.getByRole('button', { name: /^clone/ }).click()
  await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: 'Commits' }).click()
  await page.getByText('1 new commit since your last visit').waitFor()
  await page.getByRole('button', { name: 'Show only these' }).click()
  await rowCount(rows, 1)
})

test('a rule is switched off and on again, and a bad setting is refused in place', async (t) => {
  const { page, card, rows } = await start(t, { folder: shop().dir })
  await rows.filter({ hasText: 'Add the checkout' }).click()
  await card.getByText('Ignored error · Developer Reviewer').waitFor()
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByLabel('Most rounds').fill('many')
  await page.keyboard.press('Enter')
  await page.getByRole('alert').getByText('must be a whole number').waitFor()
  assert.equal(await page.getByLabel('Most rounds').inputValue(), 'many')

  await page.getByLabel('debt-marker').click()
  await page.getByRole('button', { name: 'Undo' }).click()
  await page.getByRole('button', { name: 'Undo' }).waitFor({ state: 'detached' })
  assert.ok(await page.getByLabel('debt-marker').isChecked())
  await page.getByLabel('swallowed-error').click()
  await page.getByText('Saved.').waitFor()
  await page.keyboard.press('Escape')
  await heading(card, 'Add the checkout')
  assert.equal(await card.getByText('Ignored error').count(), 0)
})

test('markup stays text, and an empty repository says what to do', async (t) => {
  const repo = repository('empty')
  const { page, card } = await start(t, { folder: repo.dir })
  await page.getByText('No commits yet').waitFor()
  const markup = '<img src=x onerror=alert(1)>'
  repo.commit(markup, { [`${markup}.js`]: `function a() {\n  // TODO: ${markup}\n  run()\n}\n` })
  await heading(card, markup)
  await card.locator('.line', { hasText: markup }).waitFor()
  assert.equal(await page.locator('img').count(), 0)
})

test('a folder that is no repository is refused with the reason', async (t) => {
  const { page } = await start(t, { folder: scratch('plain'), screen: '' })
  assert.match(await page.getByRole('alert').innerText(), /plain is not a git repository/)
})
