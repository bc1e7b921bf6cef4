// Drives the real Go bindings, which the dev build serves, from Chromium.
import { join } from 'node:path'
import { after, before } from 'node:test'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { chromiumPath, display, environment, eventually, freePort, launch, ROOT, scratch } from './machine.js'

let browser, screen

before(async () => {
  screen = await display()
  browser = await chromium.launch({ executablePath: chromiumPath(), env: environment(scratch('home')) })
})

after(async () => {
  await browser?.close()
  screen?.stop()
})

/** Starts the app for one test, on a folder if one is given. Two starts with one home share their data. */
export async function start(t, { folder, home = scratch('home'), screen: first = 'Commits' }) {
  const address = `127.0.0.1:${await freePort()}`
  const variables = {
    DISPLAY: screen.name,
    devserver: address,
    assetdir: join(ROOT, 'frontend/dist'),
    loglevel: 'Error',
  }
  const stopApp = launch(join(ROOT, 'build/bin/quorum-dev'), folder ? [folder] : [], environment(home, variables))
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 } })
  const stop = async () => {
    await context.close()
    await stopApp()
  }
  t.after(stop)
  const page = await context.newPage()
  page.setDefaultTimeout(20_000)
  await eventually(async () => (await fetch(`http://${address}`)).ok)
  await page.goto(`http://${address}`)
  if (folder && first) await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: first }).click()
  return {
    page,
    stop,
    card: page.getByRole('article', { name: 'Report card' }),
    rows: page.getByRole('listbox', { name: 'Commit list' }).getByRole('option'),
  }
}

/** Opens a file with the network off. `incidents` gathers whatever else it asks for or pops up. */
export async function offline(t, file) {
  const context = await browser.newContext({ offline: true })
  t.after(() => context.close())
  const page = await context.newPage()
  const address = pathToFileURL(file).href
  const incidents = []
  page.on('request', (request) => request.url() !== address && incidents.push(request.url()))
  page.on('dialog', (dialog) => incidents.push(dialog.message()))
  page.on('console', (message) => incidents.push(message.text()))
  await page.goto(address)
  return { page, incidents }
}
