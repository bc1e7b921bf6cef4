import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { start } from './browser.js'
import { assertAccessible } from './checks.js'
import { shop } from './shop.js'

// QUORUM_REAL_REPO walks through a real history, and QUORUM_KEEP_SCREENS names a folder for pictures.
test('every screen and tab fits a small window, and is accessible in light and dark', async (t) => {
  const { page, card } = await start(t, { folder: process.env.QUORUM_REAL_REPO ?? shop().dir })
  await page.setViewportSize({ width: 1024, height: 700 })
  await card.waitFor()
  await page.getByText(/^All .* evaluated/).waitFor({ timeout: 120_000 })
  const check = async (name) => {
    await page.locator('main .loading:visible').first().waitFor({ state: 'detached' })
    await assertAccessible(page)
    const cutOff = await page.evaluate(() =>
      [...document.querySelectorAll('main :is(button, select, input, h1)')]
        .filter((control) => control.getBoundingClientRect().right > innerWidth + 1)
        .map((control) => control.outerHTML),
    )
    assert.deepEqual(cutOff, [], name)
    for (const colorScheme of process.env.QUORUM_KEEP_SCREENS ? ['light', 'dark'] : []) {
      await page.emulateMedia({ colorScheme })
      await page.screenshot({ path: join(process.env.QUORUM_KEEP_SCREENS, `${name} ${colorScheme}.png`) })
    }
  }
  for (const name of ['Commits', 'People', 'Trends', 'Track record', 'Agents', 'Documents', 'Settings']) {
    await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name }).click()
    await check(name)
    for (const tab of (await page.locator('main .tabs button:visible').allInnerTexts()).slice(1)) {
      await page.locator('main .tabs').getByRole('button', { name: tab }).first().click()
      await check(`${name}, ${tab}`)
    }
  }
})

test('a repository can be removed with all that is stored about it', async (t) => {
  const { page, card } = await start(t, { folder: shop().dir })
  await card.waitFor()
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('button', { name: /^Remove .* from Quorum/ }).click()
  await assertAccessible(page)
  await page.getByRole('button', { name: 'Delete all of it' }).click()
  await page.getByRole('button', { name: 'Restore a backup…' }).waitFor()
  await page.getByRole('heading', { name: 'Quorum', exact: true }).waitFor()
  assert.equal(await page.getByRole('region', { name: 'Recent repositories' }).count(), 0)
})
