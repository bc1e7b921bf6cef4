// The production build, in its real window.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { delimiter, dirname, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { APP, desktop, inspected } from './desktop.js'
import { environment, eventually, listening, scratch } from './machine.js'
import { shop } from './shop.js'

const becomes = (read, wanted) =>
  eventually(async () => {
    assert.deepEqual(await read(), wanted)
    return true
  }, 20_000)

const stateFile = (home) => join(home, '.local/state/quorum/window.json')

test('a repository, a diff file and a report are opened, and a PDF saved, with the native pickers', async (t) => {
  const repo = shop()
  const diffFile = join(scratch('diffs'), 'checkout.diff')
  repo.git('diff', 'HEAD~2', 'HEAD~1', `--output=${diffFile}`)
  const desk = await desktop(t)
  const { xdotool } = desk
  const { inWindow, shows, click, pick } = await inspected(t, desk)

  await shows('Open a repository')
  await pick('Open a repository', 'Open a git repository', repo.dir, ['ctrl+l'])
  await shows('All 3 evaluated')
  await shows('What shipped')
  await click('Commits')
  await shows('Round 1: each reviewer alone')
  await pick('Diff file', 'Review a diff file', diffFile)
  await shows('catches every exception')
  assert.equal(await inWindow(`document.querySelector('h1').innerText`), 'Diff file')

  const coverage = join(scratch('reports'), 'lcov.info')
  writeFileSync(coverage, 'SF:/ci/checkout.py\nDA:1,1\nDA:3,0\nend_of_record\n')
  await inWindow(`document.querySelector('[aria-label^="Add coverage"]').click()`)
  await pick(null, 'Add a coverage report or SARIF', coverage)
  await shows('The tests ran 1 of the 2 changed lines')
  await shows('1 line not run')

  const pdf = join(scratch('exports'), 'card.pdf')
  await click('Export…')
  await shows('Export this card')
  xdotool('key', 'Return')
  await pick(null, 'Export', pdf, ['ctrl+a'])
  await shows('Saved')
  assert.match(execFileSync('pdftotext', [pdf, '-'], { encoding: 'utf8' }), /Diff file[^]*catches every exception/)
})

test('a backup takes the place of a damaged database, with no restart', async (t) => {
  const repo = shop()
  const desk = await desktop(t)
  const backup = join(scratch('backups'), 'shop.backup')
  const quorum = (...args) => execFileSync(APP, args, { cwd: repo.dir, env: environment(desk.home), stdio: 'pipe' })
  quorum('teams', '--set', 'Till', '--paths', 'checkout.py')
  quorum('backup', backup)
  writeFileSync(join(desk.home, '.local/share/quorum/quorum.db'), 'not a database'.repeat(1000))

  const { inWindow, shows, pick } = await inspected(t, desk)
  await shows('The file is damaged')
  await pick('Restore a backup', 'Restore a backup', backup)
  await shows('Restored')
  await eventually(async () => !(await inWindow('document.body.innerText')).includes('The file is damaged'))
  assert.match(String(quorum('teams')), /Till/)
})

test('the keys go back and forward', async (t) => {
  const desk = await desktop(t)
  const { inWindow, shows, click } = await inspected(t, desk, [shop().dir])
  const title = () => inWindow(`document.querySelector('main h1')?.innerText`)
  await shows('All 3 evaluated')
  await click('Trends')
  await becomes(title, 'Trends')
  await click('Agents')
  await becomes(title, 'Agents')
  for (const [key, wanted] of [
    ['alt+Left', 'Trends'],
    ['alt+Left', 'Overview'],
    ['alt+Right', 'Trends'],
  ]) {
    desk.xdotool('key', key)
    await becomes(title, wanted)
  }
})

test('the window comes back with its size, its place and its maximised state', async (t) => {
  const { home, xdotool, open } = await desktop(t)
  const saved = () => JSON.parse(readFileSync(stateFile(home), 'utf8'))
  const toggleMaximised = ({ id }) =>
    xdotool('mousemove', '--window', id, 300, 0, 'mousemove_relative', '--', 0, -10, 'click', '--repeat', 2, 1)

  const first = await open()
  await eventually(() => saved().placed)
  xdotool('windowsize', first.id, 1000, 640, 'windowmove', first.id, 210, 130)
  await becomes(() => [saved().width, saved().height, saved().place], [1000, 640, { x: 210, y: 130 }])
  const ordinary = first.geometry()
  await first.stop()

  const second = await open()
  await becomes(second.geometry, ordinary)
  toggleMaximised(second)
  await eventually(() => saved().maximised, 20_000)
  const maximised = second.geometry()
  assert.match(maximised, / 1440x/)
  await second.stop()

  const third = await open()
  await becomes(third.geometry, maximised)
  toggleMaximised(third)
  await becomes(third.geometry, ordinary)
  xdotool('key', 'alt+F4')
  await eventually(() => !existsSync(`/proc/${third.stop.pid}`))
  assert.equal(saved().maximised, false)
  assert.equal(statSync(stateFile(home)).mode & 0o777, 0o600)
})

test('a damaged file, and a place off every screen, are ignored', async (t) => {
  const { home, open } = await desktop(t)
  mkdirSync(dirname(stateFile(home)), { recursive: true })
  const offScreen = JSON.stringify({ width: 1000, height: 640, placed: true, place: { x: 5000, y: 200 } })
  for (const [content, width, height] of [
    ['{"width": 1000, "hei', 1360, 860],
    [offScreen, 1000, 640],
  ]) {
    writeFileSync(stateFile(home), content)
    const { stop } = await open()
    const place = { x: (1440 - width) / 2, y: (920 - height) / 2 }
    await becomes(() => JSON.parse(readFileSync(stateFile(home), 'utf8')), {
      width,
      height,
      place,
      placed: true,
      maximised: false,
    })
    await stop()
  }
})

test('the page works under its policy, loads nothing else, and sends links to the browser', async (t) => {
  const requests = []
  const server = createServer((request, response) => response.end(String(requests.push(request.url))))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close())
  const remote = `http://127.0.0.1:${server.address().port}`
  const bin = scratch('bin')
  writeFileSync(join(bin, 'xdg-open'), '#!/bin/sh\necho "$1" >> "$0.log"\n', { mode: 0o755 })
  const path = { PATH: bin + delimiter + process.env.PATH }
  const { inWindow, shows, click } = await inspected(t, await desktop(t), [shop().dir], path)
  const refused = async () => JSON.parse(await inWindow('JSON.stringify([...refused].sort())'))

  await shows('All 3 evaluated')
  await inWindow(`window.refused = new Set()
    addEventListener('securitypolicyviolation', (event) => refused.add(event.effectiveDirective.replace('-elem', '')))`)
  await click('Trends')
  await eventually(() => inWindow(`document.querySelectorAll('.chart svg path').length > 0`))
  await inWindow(`for (const font of document.fonts) font.load()`)
  const fonts = `[...new Set([...document.fonts].map((font) => font.family.replaceAll('"', '') + ' ' + font.status))].join()`
  await becomes(() => inWindow(fonts), 'Inter Variable loaded,JetBrains Mono Variable loaded')
  assert.deepEqual(await refused(), [])

  await inWindow(`window.add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields))
    fetch('${remote}/fetch').catch(() => {})
    add('img', { src: '${remote}/image' })
    add('link', { rel: 'stylesheet', href: '${remote}/style' })
    add('script', { textContent: 'window.ran = true' })`)
  await becomes(refused, ['connect-src', 'img-src', 'script-src', 'style-src'])
  assert.equal(await inWindow('window.ran'), undefined)

  await inWindow(`location.href = '${remote}/away'`)
  await sleep(1000) // a navigation that is refused gives no sign
  await inWindow(`add('a', { href: '${remote}/link' }).click()`)
  await becomes(() => readFileSync(join(bin, 'xdg-open.log'), 'utf8'), `${remote}/link\n`)
  assert.equal(await inWindow('location.protocol'), 'wails:')
  assert.deepEqual(requests, [])
})

test('the app listens on no port, and keeps its folders private', async (t) => {
  const desk = await desktop(t)
  const { stop } = await desk.open([shop().dir])
  await eventually(
    () => existsSync(stateFile(desk.home)) && existsSync(join(desk.home, '.local/share/quorum/quorum.db')),
  )
  assert.deepEqual(listening(stop.pid), [])
  await stop()
  for (const base of ['.local/share', '.local/state', '.cache']) {
    assert.equal(statSync(join(desk.home, base, 'quorum')).mode & 0o777, 0o700, base)
  }

  // The same look does find a port when there is one.
  const { pid, port } = await inspected(t, desk)
  assert.ok(listening(pid).includes(`127.0.0.1:${port}`))
})

test('without a display, the message says so', () => {
  const { status, stderr } = spawnSync(APP, { env: environment(scratch('home')), encoding: 'utf8' })
  assert.equal(status, 1)
  assert.match(stderr, /there is no display/)
  assert.doesNotMatch(stderr, /panic|goroutine/)
})
