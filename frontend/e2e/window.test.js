// The production build, in its real window, with the native pickers.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import WebSocket from 'ws'
import { display, environment, eventually, freePort, launch, ROOT, scratch } from './machine.js'
import { shop } from './shop.js'

const APP = join(ROOT, 'build/bin/quorum')

/** Attaches WebKit's inspector, and returns a function that runs an expression in the window. */
async function inspect(t, port) {
  // WebKit crashes if asked for a page that it has not loaded yet.
  await eventually(async () => (await (await fetch(`http://127.0.0.1:${port}`)).text()).includes('wails://'))
  const socket = new WebSocket(`ws://127.0.0.1:${port}/socket/1/1/WebPage`)
  t.after(() => socket.terminate())
  const events = new EventEmitter()
  socket.on('message', (data) => {
    const { method, params } = JSON.parse(data)
    if (method === 'Target.targetCreated') events.emit(params.targetInfo.type, params.targetInfo.targetId)
    if (method === 'Target.dispatchMessageFromTarget') {
      const { id, result } = JSON.parse(params.message)
      events.emit(`reply ${id}`, result?.result?.value)
    }
  })
  const next = async (name) => (await once(events, name, { signal: AbortSignal.timeout(20_000) }))[0]
  const targetId = await next('page')
  let id = 0
  return (expression) => {
    const message = JSON.stringify({ id: ++id, method: 'Runtime.evaluate', params: { expression } })
    socket.send(JSON.stringify({ id, method: 'Target.sendMessageToTarget', params: { targetId, message } }))
    return next(`reply ${id}`)
  }
}

test('a repository and a diff file are opened, and a PDF saved, with the native pickers', async (t) => {
  const repo = shop()
  const diffFile = join(scratch('diffs'), 'checkout.diff')
  repo.git('diff', 'HEAD~2', 'HEAD~1', `--output=${diffFile}`)
  const screen = await display()
  const port = await freePort()
  const env = environment(scratch('home'), { DISPLAY: screen.name, WEBKIT_INSPECTOR_HTTP_SERVER: `127.0.0.1:${port}` })
  const stops = [launch('openbox', [], env), launch(APP, [], env)]
  t.after(async () => {
    for (const stop of stops.reverse()) await stop()
    screen.stop()
  })

  const inWindow = await inspect(t, port)
  const xdotool = (...args) => execFileSync('xdotool', args, { env, encoding: 'utf8', stdio: 'pipe' })
  const active = () => xdotool('getactivewindow', 'getwindowname').trim()
  const shows = (text) => eventually(async () => (await inWindow('document.body.innerText'))?.includes(text))
  const click = (button) =>
    inWindow(`[...document.querySelectorAll('button')].find((b) => b.innerText.includes('${button}')).click()`)
  const pick = async (button, title, path, keys = ['alt+Home', 'ctrl+l']) => {
    await click(button)
    await eventually(() => active() === title)
    // GTK's chooser gives no sign of being ready for the next key.
    for (const step of [...keys.map((key) => ['key', key]), ['type', path]]) {
      await sleep(1000)
      xdotool(...step)
    }
    // The first Return may only close the list of completions.
    await eventually(async () => {
      await sleep(1000)
      if (active() !== title) return true
      xdotool('key', 'Return')
    })
  }

  await shows('Open a repository')
  await pick('Open a repository', 'Open a git repository', repo.dir)
  await shows('All 3 evaluated')
  await shows('Round 1: each reviewer alone')
  await pick('Diff file', 'Review a diff file', diffFile)
  await shows('catches every exception')
  assert.equal(await inWindow(`document.querySelector('h1').innerText`), 'Diff file')

  const pdf = join(scratch('exports'), 'card.pdf')
  await click('Export…')
  await shows('Export this card')
  await pick('Save…', 'Export', pdf, ['ctrl+a'])
  await shows('Saved')
  assert.match(execFileSync('pdftotext', [pdf, '-'], { encoding: 'utf8' }), /Diff file[^]*catches every exception/)
})

test('without a display, the message says so', () => {
  const { status, stderr } = spawnSync(APP, { env: environment(scratch('home')), encoding: 'utf8' })
  assert.equal(status, 1)
  assert.match(stderr, /there is no display/)
  assert.doesNotMatch(stderr, /panic|goroutine/)
})
