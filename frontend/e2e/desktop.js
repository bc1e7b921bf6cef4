// Drives the production window: xdotool from outside, and WebKit's inspector from within.
import { execFileSync } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import WebSocket from 'ws'
import { display, environment, eventually, freePort, launch, ROOT, scratch } from './machine.js'

export const APP = join(ROOT, 'build/bin/quorum')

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

/** A screen with a window manager, and a home. `open` starts the app there. */
export async function desktop(t) {
  const screen = await display()
  const home = scratch('home')
  const env = environment(home, { DISPLAY: screen.name })
  const stops = [launch('openbox', [], env)]
  t.after(async () => {
    for (const stop of stops.reverse()) await stop()
    screen.stop()
  })
  const xdotool = (...args) => execFileSync('xdotool', args.map(String), { env, encoding: 'utf8', stdio: 'pipe' })
  await eventually(() => xdotool('get_num_desktops'))
  const open = async (args = [], variables = {}) => {
    const stop = launch(APP, args, { ...env, ...variables })
    stops.push(stop)
    const id = await eventually(() => xdotool('search', '--onlyvisible', '--name', '^Quorum$').trim())
    const geometry = () =>
      xdotool('getwindowgeometry', id)
        .match(/-?\d+,-?\d+|\d+x\d+/g)
        .join(' ')
    return { id, stop, geometry }
  }
  return { home, xdotool, open }
}

/** Opens the app with the inspector attached. */
export async function inspected(t, desk, args, variables) {
  const port = await freePort()
  const { stop } = await desk.open(args, { ...variables, WEBKIT_INSPECTOR_HTTP_SERVER: `127.0.0.1:${port}` })
  const inWindow = await inspect(t, port)
  const shows = (text) => eventually(async () => (await inWindow('document.body.innerText'))?.includes(text))
  const click = (button) =>
    inWindow(`[...document.querySelectorAll('button')].find((b) => b.innerText.includes('${button}')).click()`)
  const { xdotool } = desk
  const active = () => xdotool('getactivewindow', 'getwindowname').trim()
  const pick = async (button, title, path, keys = ['alt+Home', 'ctrl+l']) => {
    if (button) await click(button)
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
  return { inWindow, shows, click, pick, port, pid: stop.pid }
}
