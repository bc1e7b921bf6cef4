import assert from 'node:assert/strict'
import { test } from 'node:test'
import { start } from './browser.js'
import { assertAccessible, quorum } from './checks.js'
import { repository, scratch } from './machine.js'
import { TANGLED } from './shop.js'

const swallows = (name) => `def ${name}():\n    try:\n        read()\n    except Exception:\n        pass\n`

test('a wrong finding rescores its card, with undo, and recurring marks become a mute that can be withdrawn', async (t) => {
  const repo = repository('shop')
  const home = scratch('home')
  for (const name of ['a', 'b', 'c', 'd']) repo.commit(`Add ${name}`, { [`legacy/${name}.py`]: swallows(name) })
  for (const earlier of ['HEAD~2', 'HEAD~3']) quorum(repo.dir, home, 'feedback', 'mark', earlier, '1', 'wrong')
  const { page, card, rows } = await start(t, { folder: repo.dir, home })
  const score = card.locator('.verdict .gauge')
  const markWrong = async () => {
    await card.getByRole('button', { name: 'Wrong' }).click()
    await page.keyboard.type('best <b>effort</b>\n')
    await card.getByText('Marked wrong: best <b>effort</b>').waitFor()
  }
  const before = await score.innerText()
  await markWrong()
  await card.getByText(`The panel gave ${before}`).waitFor()
  await rows
    .first()
    .getByText(await score.innerText())
    .waitFor()
  await assertAccessible(page)
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter') // Undo: the focus has stayed with the finding
  await card.getByRole('button', { name: 'Wrong' }).waitFor()
  assert.equal(await score.innerText(), before)
  await markWrong()

  await page.keyboard.press('r')
  await page.getByRole('button', { name: 'Precision' }).click()
  await page.getByRole('row', { name: /Ignored error.* Developer Reviewer 0 3 0%/ }).waitFor()
  await page.getByRole('button', { name: 'Proposals' }).click()
  await page.getByRole('heading', { name: 'Mute swallowed-error under legacy/' }).waitFor()
  await assertAccessible(page)
  await page.getByRole('button', { name: 'Approve' }).click()
  await page.getByRole('button', { name: 'Withdraw' }).waitFor()
  const findings = () => JSON.parse(quorum(repo.dir, home, 'evaluate', 'HEAD~1', '--json')).findings.length
  assert.equal(findings(), 0)
  await page.getByRole('button', { name: 'Withdraw' }).click()
  await page.getByText('withdrawn').waitFor()
  assert.equal(findings(), 1)
})

test('a card says what happened next and takes the real time, and the list sorts by risk', async (t) => {
  const repo = repository('shop')
  repo.commit('Add the checkout', { 'checkout.py': TANGLED }, '--date', '2024-01-01T09:00:00Z')
  repo.commit('Fix the price', { 'checkout.py': TANGLED.replace('price(3)', 'price(30)') })
  repo.commit('Write the guide', { 'README.md': '# Shop\n' })
  const { page, card, rows } = await start(t, { folder: repo.dir })
  await card.getByText('Too recent to judge').waitFor()

  await page.getByLabel('Sort by risk').check()
  await rows
    .first()
    .filter({ hasText: 'Add the checkout' })
    .filter({ hasText: /risk \d+%/ })
    .click()
  await card.getByText('A later fix changed its lines').waitFor()
  await card.getByRole('button', { name: /Actual time/ }).click()
  for (const hours of ['2,5', '4']) {
    await card.getByLabel('The hours that it really took').fill(hours)
    await page.keyboard.press('Enter')
    await card.getByRole('button', { name: `${hours.replace(',', '.')} h Actual time as entered` }).waitFor()
  }
  await assertAccessible(page)
  await card.getByRole('region', { name: 'What happened next' }).getByRole('button').click()
  await card.getByRole('heading', { name: 'Fix the price' }).waitFor()
  await card.getByRole('button', { name: 'Back to the card' }).click()
  await card.getByRole('heading', { name: 'Add the checkout' }).waitFor()

  await page.getByRole('button', { name: 'Track record' }).click()
  await page.getByText('1 had lines changed by a later fix').waitFor()
  await assertAccessible(page)
})
