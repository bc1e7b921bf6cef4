// Scratch folders, repositories and displays, so that no test touches the user's own.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

export const ROOT = join(import.meta.dirname, '..', '..')

const scratchRoot = mkdtempSync(join(tmpdir(), 'quorum-e2e-'))
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 }))

export function scratch(name) {
  const folder = join(mkdtempSync(join(scratchRoot, 'x')), name)
  mkdirSync(folder)
  return folder
}

/** Only these variables reach the app: no key, and no real home. */
export function environment(home, more = {}) {
  return { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8', NO_AT_BRIDGE: '1', GIT_CONFIG_NOSYSTEM: '1', ...more }
}

export function writeSettings(home, text) {
  mkdirSync(join(home, '.config/quorum'), { recursive: true })
  writeFileSync(join(home, '.config/quorum/config.json'), text)
}

export function repository(name, cloneOf) {
  const dir = scratch(name)
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test Author', '-c', 'user.email=author@example.com', ...args], {
      cwd: dir,
      env: environment(dir),
      encoding: 'utf8',
      stdio: 'pipe',
    })
  const write = (files) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true })
      writeFileSync(join(dir, path), content)
    }
  }
  const commit = (message, files, ...flags) => {
    write(files)
    git('add', '--all')
    git('commit', '--allow-empty', '-m', message, ...flags)
  }
  git(...(cloneOf ? ['clone', cloneOf, '.'] : ['init', '--initial-branch=main']))
  return { dir, git, write, commit }
}

/** Starts a program, and returns a function that ends it and waits. The function's `pid` is the program's. */
export function launch(program, args, env) {
  const child = spawn(program, args, { env, stdio: 'ignore' })
  const exited = once(child, 'exit')
  const stop = async () => {
    child.kill()
    const force = setTimeout(() => child.kill('SIGKILL'), 5000)
    await exited
    clearTimeout(force)
  }
  return Object.assign(stop, { pid: child.pid })
}

/** The TCP and UDP addresses that a process and its children listen on. */
export function listening(pid) {
  const children = spawnSync('pgrep', ['--parent', pid], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? []
  return execFileSync('ss', ['--listening', '--tcp', '--udp', '--numeric', '--processes'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => [pid, ...children].some((id) => line.includes(`pid=${id},`)))
    .map((line) => line.split(/\s+/)[4])
}

export async function display() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1440x920x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [number] = await once(server.stdout, 'data')
  return { name: `:${String(number).trim()}`, stop: () => server.kill() }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Tries again until `attempt` neither throws nor returns something false. */
export async function eventually(attempt, timeout = 60_000) {
  const deadline = Date.now() + timeout
  for (;;) {
    try {
      const result = await attempt()
      if (result) return result
      throw new Error(`never came true: ${attempt}`)
    } catch (error) {
      if (Date.now() > deadline) throw error
      await sleep(100)
    }
  }
}

export function chromiumPath() {
  const folders = process.env.PATH.split(delimiter)
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  return process.env.CHROMIUM ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
}
