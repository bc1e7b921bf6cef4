// Times the production window on the repository that REPO names. See docs/speed.md.
import { test } from 'node:test'
import { desktop, inspected } from './desktop.js'

// This runs in the window.
async function measure() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve))
  const until = async (done) => {
    const started = performance.now()
    while (!done()) await frame()
    return performance.now() - started
  }
  const rows = () => [...document.querySelectorAll('.commit-row')]
  const open = (row) => {
    const hash = row.id.replace('commit-', '')
    row.click()
    return until(() => document.querySelector(`.card-byline [title='${hash}']`))
  }
  const summary = (times) => {
    times.sort((a, b) => a - b)
    return `median ${Math.round(times[times.length >> 1])} ms, worst ${Math.round(times.at(-1))} ms`
  }
  const commits = () => [...document.querySelectorAll('nav button')].find((button) => button.innerText === 'Commits')
  await until(commits)
  commits().click()
  await until(() => rows().length > 0)
  const report = { 'first rows, from the start of the page': `at most ${Math.round(performance.now())} ms` }
  await until(() => !document.querySelector('.commits > footer').innerText.includes('reading'))
  report['whole history'] = `${Math.round(performance.now())} ms`
  await until(() => document.querySelector('progress'))

  const list = document.querySelector('.commit-list')
  for (const state of ['during the batch', 'at rest']) {
    const [frames, made, stored] = [[], [], []]
    for (let i = 0; i < 120; i++) {
      const started = performance.now()
      list.scrollTop += 100
      await frame()
      frames.push(performance.now() - started)
    }
    for (let i = 0; i < 10; i++) {
      const before = rows()[0].id
      list.scrollTop = list.scrollHeight * (0.5 + i / 25 + (state === 'at rest' ? 0.02 : 0))
      await until(() => rows().length > 10 && rows()[0].id !== before)
      made.push(await open(rows()[9]))
      await open(rows()[10])
      stored.push(await open(rows()[9]))
    }
    report[state] = { frame: summary(frames), 'new card': summary(made), 'stored card': summary(stored) }
    ;[...document.querySelectorAll('.activity button')].find((button) => button.innerText === 'Cancel')?.click()
    await new Promise((resolve) => setTimeout(resolve, 3000))
  }
  window.report = JSON.stringify(report, null, 2)
}

test('the window on a long history', async (t) => {
  const { inWindow } = await inspected(t, await desktop(t), [process.env.REPO])
  await inWindow(`(${measure})().catch((error) => (window.report = String(error)))`)
  let report
  while (!report) {
    await new Promise((resolve) => setTimeout(resolve, 2000))
    report = await inWindow('window.report')
  }
  console.log(report)
})
