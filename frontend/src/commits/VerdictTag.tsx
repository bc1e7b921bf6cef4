import type { JSX } from 'react'
import type { CommitSummary } from './api'

const SHORT_NAMES: Partial<Record<string, string>> = {
  'needs work': 'needs work',
  'needs discussion': 'discuss',
  'read closely': 'read closely',
  'ship with follow-ups': 'follow-ups',
}

/** Spells out only a verdict that asks something of the reader, or that says why there is no score. */
export function VerdictTag({ row }: { row: CommitSummary }): JSX.Element | null {
  if (row.status === 'failed') return <span className="tag tone-poor">failed</span>
  const name = SHORT_NAMES[row.verdict] ?? row.label
  if (!name) return null
  const alsoReadClosely = row.closeReads !== '' && row.verdict !== 'read closely'
  return (
    <span className={`tag tone-${row.tone}`} title={row.closeReads || undefined}>
      {name}
      {alsoReadClosely && ', read closely'}
    </span>
  )
}
