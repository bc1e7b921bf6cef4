import { X } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import { count } from '../shared/format'
import type { Query } from '../shared/queries'
import { Failure, Loading } from '../shared/States'
import type { CommitPage, CommitSummary } from './api'
import { CommitLinks } from './CommitLinks'

interface CommitsBehindProps {
  title: string
  commits: Query<CommitPage>
  action?: (row: CommitSummary) => ReactNode
  onClose: () => void
}

/** The commits behind a point of a chart, or behind a claim. */
export function CommitsBehind({ title, commits, action, onClose }: CommitsBehindProps): JSX.Element {
  return (
    <aside className="side" aria-label="Commits behind the point">
      <header>
        <div role="status">
          <h2>{title}</h2>
          {commits.data && <p className="muted small">{count(commits.data.total, 'change')}, lowest score first</p>}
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
