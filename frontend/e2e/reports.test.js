import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { offline, start } from './browser.js'
import { assertAccessible, quorum } from './checks.js'
import { repository, scratch } from './machine.js'
import { shop, TANGLED } from './shop.js'

test('the window, HTML, PDF and JSON give the same numbers for one commit', async (t) => {
  const repo = shop()
  const home = scratch('home')
  const { card, rows } = await start(t, { folder: repo.dir, home })
  await rows.filter({ hasText: 'Add the checkout' }).click()
  await card.getByRole('heading', { level: 1, name: 'Add the checkout' }).waitFor()
  const numbers = async (root) => ({
    gauges: await root.locator('.gauge').allInnerTexts(),
    convergence: (await root.locator('.verdict').innerText()).match(/Convergence (\S+)/)[1],
  })
  const inWindow = await numbers(card)

  for (const format of ['html', 'pdf'])
    quorum(repo.dir, home, 'export', 'HEAD~1', '--output', join(home, `card.${format}`))
  const { page } = await offline(t, join(home, 'card.html'))
  assert.deepEqual(await numbers(page), inWindow)

  const pdf = execFileSync('pdftotext', ['-raw', join(home, 'card.pdf'), '-'], { encoding: 'utf8' }).replace(
    /\s+/g,
    ' ',
  )
  const labels = ['Needs work', 'Quality', 'Tests', 'Complexity', 'Debt', 'Impact', 'Ideal time', 'Actual time']
  labels.forEach((label, i) => assert.ok(pdf.includes(`${inWindow.gauges[i]} ${label}`), `${label} in ${pdf}`))
  assert.ok(pdf.includes(`Convergence ${inWindow.convergence} `))

  const { metrics: m, convergenceScore } = JSON.parse(quorum(repo.dir, home, 'export', 'HEAD~1', '--format', 'json'))
  const exact = [
    m.commitScore,
    m.codeQuality,
    m.testCoverage,
    m.codeComplexity,
    m.netDebtHours,
    m.functionalImpact,
    m.idealTimeHours,
    m.actualTimeHours,
  ]
  inWindow.gauges.forEach((shown, i) => {
    const value = parseFloat(shown) / (shown.endsWith('min') ? 60 : 1)
    assert.ok(Math.abs(value - exact[i]) <= 0.0501, `${labels[i]}: ${shown} against ${exact[i]}`)
  })
  assert.ok(Math.abs(inWindow.convergence - convergenceScore) < 0.01)
})

test('markup stays text in the HTML, which opens with no network, and in the trends', async (t) => {
  const hostile = '<img src=http://127.0.0.1:9/x onerror=alert(1)></title></style><script>alert(2)</script>'
  const folder = '<svg onload=alert(3)>'
  const repo = repository('<i>shop')
  const code = `# ${hostile}\n${TANGLED.replace('reserve(cart)', `reserve("${hostile}")`)}`
  repo.commit(
    `${hostile}\n\n</pre>${hostile}`,
    { [`${folder}/checkout.py`]: code },
    '--author',
    'Test &amp; **Other** <o@example.com>',
  )
  const home = scratch('home')
  for (const [name, ...args] of [['card'], ['team', '--team']]) {
    quorum(repo.dir, home, 'export', '--output', join(home, `${name}.html`), ...args)
    const { page, incidents } = await offline(t, join(home, `${name}.html`))
    const text = await page.locator('body').innerText()
    for (const words of [hostile, folder, '<i>shop', 'Test &amp; **Other**'])
      assert.ok(text.includes(words), `${words} in the ${name}`)
    assert.equal(await page.locator('script, img, [onload], [onerror], [src], [href]').count(), 0)
    assert.ok((await page.locator('figure svg').first().boundingBox()).height > 100)
    assert.deepEqual(incidents, [])
    await assertAccessible(page)
    const printed = execFileSync('pdftotext', ['-', '-'], { input: await page.pdf(), encoding: 'utf8' })
    assert.match(printed, /Pillars[^]*Method/)
  }

  const { page } = await start(t, { folder: repo.dir, home })
  page.on('dialog', (dialog) => assert.fail(dialog.message()))
  await page.getByRole('button', { name: 'Trends' }).click()
  await page.getByRole('button', { name: `${folder}/`, exact: true }).click()
  await page.getByRole('heading', { name: `Changes to ${folder}/` }).waitFor()
  await page.getByRole('complementary').getByText(hostile).waitFor()
  await page.getByRole('img', { name: /^Commit score/ }).hover()
  assert.match(await page.locator('.chart-tip').innerText(), /Score: \d\.\d\nFrom 1 change$/)
  assert.equal(await page.locator('main :is(script, img, [onload])').count(), 0)
})

test('trends filter, lead to commits, and keep a queue that empties', async (t) => {
  const repo = shop()
  const home = scratch('home')
  const { page, card, stop } = await start(t, { folder: repo.dir, home })
  await page.getByText('All 3 evaluated').waitFor()
  await page.keyboard.press('t')
  await page.getByText('3 changes on main, scored by the built-in rules.').waitFor()
  await page
    .getByRole('img', { name: /^Actual time/ })
    .locator('svg')
    .waitFor()
  await assertAccessible(page)

  const behind = page.getByRole('complementary', { name: 'Commits behind the point' })
  await page.getByRole('img', { name: /^Commit score/ }).click()
  await behind.getByText('2 changes, lowest score first').waitFor()
  await behind.getByRole('button', { name: /Add the checkout/ }).click()
  await card.getByRole('heading', { level: 1, name: 'Add the checkout' }).waitFor()
  await page.keyboard.press('Escape')
  await page.getByRole('group', { name: /^Spread of scores/ }).focus()
  for (const key of ['ArrowLeft', 'Enter']) await page.keyboard.press(key)
  await behind.getByText('1 change, lowest score first').waitFor()
  await behind.getByRole('button', { name: /Add prices/ }).waitFor()

  await page.getByLabel('Author').selectOption('Test Other')
  await page.getByText('1 change on main').waitFor()
  await page.getByText('Nothing is waiting').waitFor()
  await page.getByLabel('Path').fill('[')
  await page.getByText('is not a valid path or glob').waitFor()
  await page.getByLabel('Path').fill('checkout.py')
  await page.getByRole('button', { name: 'Show all time' }).click()

  const mark = page.getByRole('button', { name: 'Mark as handled: Add the checkout' })
  await mark.click()
  await page.getByRole('button', { name: 'Undo' }).click()
  await mark.click()
  await page.getByText('Nothing is waiting').waitFor()
  await stop()
  const again = await start(t, { folder: repo.dir, home })
  await again.page.getByRole('button', { name: 'Trends' }).click()
  await again.page.getByRole('button', { name: 'Handled (1)' }).waitFor()
})

test('another repository’s tree is imported, and its cards are marked', async (t) => {
  const tree = scratch('tree')
  quorum(shop().dir, scratch('home'), 'batch', '--output', tree)
  const repo = repository('other')
  repo.commit('Start', { 'a.py': 'a = 1\n' })
  const { page } = await start(t, { folder: repo.dir })
  await page.getByRole('button', { name: 'Import…' }).click()
  const dialog = page.getByRole('dialog', { name: 'Import' })
  await dialog.getByRole('button', { name: 'Import' }).click()
  await dialog.getByText('holds nothing to import').waitFor()
  await dialog.getByRole('textbox').fill(tree)
  await dialog.getByRole('button', { name: 'Import' }).click()
  await dialog.getByText('Imported 3 evaluations of 3 commits.').waitFor()
  await dialog.getByRole('listitem').filter({ hasText: 'Add the checkout' }).getByRole('button').click()
  await page.getByRole('dialog', { name: 'A commit’s card' }).getByText('follow another tool').waitFor()
})
