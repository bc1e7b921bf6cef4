import { ChevronDown, ChevronRight, GitMerge, Sparkles } from 'lucide-react'
import { memo, type JSX } from 'react'
import { ago, count, shortHash } from '../shared/format'
import type { CommitSummary } from './api'
import { VerdictTag } from './VerdictTag'

export const ROW_HEIGHT = 50

interface CommitRowProps {
  row: CommitSummary
  top: number
  now: number
  selected: boolean
  /** Shows why to read it closely, in the place of who wrote it and when. */
  withReasons: boolean
  select: (row: CommitSummary) => void
  /** Says whether the commits of a change are listed under it. */
  isOpen: boolean
  setOpen: (key: string, isOpen: boolean) => void
}

export const CommitRow = memo(function CommitRow({
  row,
  top,
  now,
  selected,
  withReasons,
  select,
  isOpen,
  setOpen,
}: CommitRowProps): JSX.Element {
  return (
    <div
      id={`commit-${row.target.name}`}
      className={row.isPart ? 'commit-row part' : 'commit-row'}
      role="option"
      aria-selected={selected}
      style={{ height: ROW_HEIGHT, transform: `translateY(${top}px)` }}
      onClick={() => select(row)}
    >
      <span className="clip">{row.subject || '(no message)'}</span>
      <Score row={row} />
      <span className="byline muted">
        {row.new && <span className="tag new">new</span>}
        {row.risk && <span className="tag">risk {row.risk}</span>}
        {row.imported && <span className="tag">imported</span>}
        {!(withReasons && row.verdict === 'read closely') && <VerdictTag row={row} />}
        {withReasons ? (
          <span className="clip" title={row.closeReads}>
            {row.closeReads}
          </span>
        ) : (
          <>
            <span className="clip">{row.author}</span>
            <span>{ago(row.date, now)}</span>
          </>
        )}
      </span>
      {row.parts > 0 ? (
        // An option may hold no button, so the keyboard has the arrow keys for this.
        <span
          className="parts muted"
          title={isOpen ? 'Hide its commits (←)' : 'Show its commits (→)'}
          onClick={() => setOpen(row.target.name, !isOpen)}
        >
          {count(row.parts, 'commit')}
          {isOpen ? <ChevronDown /> : <ChevronRight />}
        </span>
      ) : (
        <code className="muted">{shortHash(row.hash)}</code>
      )}
    </div>
  )
})

function Score({ row }: { row: CommitSummary }): JSX.Element {
  if (row.status) {
    return (
      <span className={`score tone-${row.tone}`} title={row.status === 'partial' ? row.status : row.verdict}>
        {row.byModel && <Sparkles role="img" aria-label="By a model" />}
        {row.score}
      </span>
    )
  }
  return (
    <span className="score tone-neutral" title={row.merge ? 'A merge is evaluated when opened' : 'Not evaluated yet'}>
      {row.merge ? <GitMerge role="img" aria-label="Merge" /> : '…'}
    </span>
  )
}
