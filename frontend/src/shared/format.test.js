import { expect, test } from 'vitest'
import { ago, count, parseHours } from './format'

const NOW = Date.parse('2024-06-30T12:00:00')

test.each([
  ['2024-06-30T11:59:30', 'just now'],
  ['2024-06-30T11:15:00', '45 minutes ago'],
  ['2024-06-30T07:00:00', '5 hours ago'],
  ['2024-06-29T11:00:00', 'yesterday'],
  ['2024-06-01T12:00:00', '29 days ago'],
  ['2024-05-31T12:00:00', 'May 31, 2024'],
  ['2024-07-02T12:00:00', 'Jul 2, 2024'],
])('%s is shown as "%s"', (date, shown) => {
  expect(ago(date, NOW)).toBe(shown)
})

test('a count agrees with its noun', () => {
  expect([0, 1, 1200].map((n) => count(n, 'commit'))).toEqual(['0 commits', '1 commit', '1,200 commits'])
})

test('hours take a decimal comma, and what is no number is left for Go to refuse', () => {
  expect(['1.5', '1,5', ' 2 ', 'two', 'Infinity'].map(parseHours)).toEqual([1.5, 1.5, 2, -1, -1])
})
