import { start } from './browser.js'
import { repository } from './machine.js'

export const code = (n) =>
  `def price${n}(n):\n    if n < ${n}:\n        return 0\n    total = n * 2\n    return total\n`

/** Last week, one author wrote six functions without tests, and has a second address. */
export function team() {
  const repo = repository('team')
  const lastWeek = ['--date', new Date(Date.now() - 7 * 86_400_000).toISOString()]
  for (let n = 1; n <= 6; n++) repo.commit(`Add price number ${n}`, { [`price${n}.py`]: code(n) }, ...lastWeek)
  repo.commit(
    'Write the guide',
    { 'README.md': '# Shop\n' },
    '--author',
    'Test Author <second@example.com>',
    ...lastWeek,
  )
  return repo
}

export async function openPeople(t, options) {
  const app = await start(t, options)
  await app.page.getByText(/^All \d+ evaluated/).waitFor()
  await app.page.getByRole('button', { name: 'People' }).click()
  return app
}
