import { Check, Undo2 } from 'lucide-react'
import { useState, type JSX } from 'react'
import { CommitLinks } from '../commits/CommitLinks'
import { number, shortHash } from '../shared/format'
import { Empty, Loading, Problem } from '../shared/States'
import { Tabs } from '../shared/Tabs'
import { useQueue, useSetHandled, type TrendsFilter } from './api'

/** The commits that need work, discussion or a close read, until the user marks them handled. */
export function Queue({ filter }: { filter: TrendsFilter }): JSX.Element {
  const [tab, setTab] = useState<'open' | 'handled'>('open')
  const queue = useQueue(filter)
  const marking = useSetHandled()
  const pages = queue.isError ? undefined : queue.data
  const total = (which: typeof tab): string => (pages ? ` (${number(pages[which].total)})` : '')
  const page = pages?.[tab]
  const verb = tab === 'open' ? 'Mark as handled' : 'Put back in the queue'
  return (
    <aside className="side" aria-label="Queue">
      <header>
        <Tabs
          label="Queue"
          tabs={{ open: `To look at${total('open')}`, handled: `Handled${total('handled')}` }}
          current={tab}
          onChange={setTab}
        />
      </header>
      <Problem error={marking.error ?? (queue.isError && 'the queue could not be read')} />
      {marking.isSuccess && marking.variables.handled && (
        <p className="muted small" role="status">
          {shortHash(marking.variables.row.hash)} is handled.{' '}
          <button className="link" onClick={() => marking.mutate({ ...marking.variables, handled: false })}>
            Undo
          </button>
        </p>
      )}
      {queue.isPending && <Loading>Reading the queue…</Loading>}
      {page?.total === 0 && (
        <Empty title={tab === 'open' ? 'Nothing is waiting' : 'Nothing is handled yet'}>
          <p>Changes that need work, discussion or a close read wait here until you mark them handled.</p>
        </Empty>
      )}
      {page && page.total > 0 && (
        <CommitLinks
          page={page}
          action={(row) => (
            <button
              title={verb}
              aria-label={`${verb}: ${row.subject}`}
              onClick={() => marking.mutate({ row, handled: tab === 'open' })}
            >
              {tab === 'open' ? <Check /> : <Undo2 />}
            </button>
          )}
        />
      )}
    </aside>
  )
}
