import { X } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import type { report, service } from '../api'
import { count } from '../shared/format'
import { Failure, Loading } from '../shared/States'
import { useTally } from '../shared/useTally'
import { CommitLinks } from './CommitLinks'

interface BehindProps {
  pick: report.Pick
  /** All that `ask` depends on, besides the pick. */
  within: unknown
  ask: () => Promise<service.Page>
  action?: (row: service.Row) => ReactNode
  onClose: () => void
}

/** The commits behind a point of a chart, or behind a claim. */
export function Behind({ pick, within, ask, action, onClose }: BehindProps): JSX.Element {
  const commits = useTally(['behind', within, pick.slice], ask)
  return (
    <aside className="side" aria-label="Commits behind the point">
      <header>
        <div role="status">
          <h2>{pick.title}</h2>
          {commits.data && <p className="muted small">{count(commits.data.total, 'commit')}, lowest score first</p>}
        </div>
        <button className="quiet" aria-label="Close this list" onClick={onClose}>
          <X />
        </button>
      </header>
      {commits.isError && <Failure title="These could not be listed" error={commits.error} retry={commits.refetch} />}
      {commits.isPending && <Loading>Finding the commits…</Loading>}
      {commits.data && <CommitLinks page={commits.data} {...(action && { action })} />}
    </aside>
  )
}
