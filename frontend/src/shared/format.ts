const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })
const day = new Intl.DateTimeFormat('en', { dateStyle: 'medium' })
const moment = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' })
const grouped = new Intl.NumberFormat('en')

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

/** An age for the last month, and a date before that. */
export function ago(date: string, now: number = Date.now()): string {
  const age = now - Date.parse(date)
  if (age < -MINUTE || age >= 30 * DAY) return dayOf(date)
  if (age < MINUTE) return 'just now'
  if (age < HOUR) return relative.format(-Math.floor(age / MINUTE), 'minute')
  if (age < DAY) return relative.format(-Math.floor(age / HOUR), 'hour')
  return relative.format(-Math.floor(age / DAY), 'day')
}

export function dayOf(date: string): string {
  return day.format(new Date(date))
}

export function dateAndTime(date: string): string {
  return moment.format(new Date(date))
}

export function number(value: number): string {
  return grouped.format(value)
}

export function count(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`
}

export function shortHash(hash: string): string {
  return hash.slice(0, 8)
}

/** JSON has no NaN, so what is no number goes as -1, which Go refuses with the range that hours must be in. */
export function parseHours(typed: string): number {
  const hours = Number(typed.replace(',', '.'))
  return Number.isFinite(hours) ? hours : -1
}
