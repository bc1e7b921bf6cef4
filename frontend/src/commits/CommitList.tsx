import { useVirtualizer } from '@tanstack/react-virtual'
import {
  useCallback,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
  type JSX,
  type KeyboardEvent,
  type Ref,
} from 'react'
import type { ReviewTarget } from '../card/api'
import { errorMessage } from '../shared/errors'
import { count, number } from '../shared/format'
import { linkTo, type Link } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { Empty, Loading } from '../shared/States'
import { useNow } from '../shared/useNow'
import type { RepositoryStatus } from '../shell/api'
import { useCommits, type CommitFilter, type CommitSummary } from './api'
import { CommitRow, ROW_HEIGHT } from './CommitRow'

export interface ListHandle {
  move: (by: number) => void
}

interface CommitListProps {
  ref: Ref<ListHandle>
  status: RepositoryStatus
  filter: CommitFilter
  selected: ReviewTarget | undefined
  visible: boolean
  clearFilter: () => void
}

/** Go holds the whole list. The page asks for three blocks around what is in view. */
const BLOCK = 60
const ARROW_STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }

function linkToRow({ target }: CommitSummary): Link {
  return linkTo.review(target.origin, target.name)
}

export function CommitList({ ref, status, filter, selected, visible, clearFilter }: CommitListProps): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null)
  const now = useNow()
  const { open, replace } = useNavigation()
  // It keeps its identity, so that choosing a commit draws only two rows again.
  const select = useCallback((row: CommitSummary) => open(linkToRow(row)), [open])
  const [opened, setOpened] = useState<string[]>([])
  const setOpen = useCallback((key: string, isOpen: boolean) => {
    setOpened((keys) => keys.filter((other) => other !== key).concat(isOpen ? [key] : []))
  }, [])
  const [offset, setOffset] = useState(0)
  const { data, error } = useCommits(status.path, { ...filter, opened }, offset, 3 * BLOCK)
  const total = data?.total ?? 0
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    onChange: ({ range }) => setOffset(Math.max(0, Math.floor((range?.startIndex ?? 0) / BLOCK) - 1) * BLOCK),
  })
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 })
  }, [filter, status.branch])

  // Opening on the newest ordinary commit shows a card without a click.
  const first = data?.rows.find((row) => !row.merge) ?? data?.rows[0]
  useEffect(() => {
    if (visible && !selected && first) replace(linkToRow(first))
  }, [visible, selected, first, replace])

  const selectedAt = data?.rows.findIndex((row) => row.target.name === selected?.name) ?? -1
  const move = (by: number): void => {
    if (!data) return
    const topOfView = (virtualizer.range?.startIndex ?? 0) - data.offset
    const at = Math.max(0, Math.min(data.rows.length - 1, selectedAt < 0 ? topOfView : selectedAt + by))
    const row = data.rows[at]
    if (!row) return
    replace(linkToRow(row))
    virtualizer.scrollToIndex(data.offset + at)
  }
  useImperativeHandle(ref, () => ({ move }))
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = ARROW_STEPS[event.key]
    if (step) {
      event.preventDefault()
      move(step)
    }
    if (selected && (event.key === 'ArrowRight' || event.key === 'ArrowLeft') && !event.altKey) {
      setOpen(selected.name, event.key === 'ArrowRight')
    }
  }

  const items = virtualizer.getVirtualItems()
  const selectedInView = selectedAt >= 0 && items.some((item) => item.index === (data?.offset ?? 0) + selectedAt)
  return (
    <>
      {total === 0 && <NoCommits status={status} waiting={!data && !error} error={error} clearFilter={clearFilter} />}
      <div
        ref={scroller}
        className="commit-list"
        hidden={total === 0}
        role="listbox"
        aria-label="Commit list"
        aria-activedescendant={selectedInView ? `commit-${selected?.name ?? ''}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const row = data?.rows[index - data.offset]
            return (
              row && (
                <CommitRow
                  withReasons={filter.closeRead}
                  key={row.target.name}
                  row={row}
                  top={start}
                  now={now}
                  selected={row.target.name === selected?.name}
                  isOpen={opened.includes(row.target.name)}
                  setOpen={setOpen}
                  select={select}
                />
              )
            )
          })}
        </div>
      </div>
      <footer role="status">
        {data && data.matching < data.unfiltered && `${number(data.matching)} of `}
        {data && count(data.unfiltered, filter.plain ? 'commit' : 'change')}
        {status.loading && ', reading more…'}
      </footer>
    </>
  )
}

interface NoCommitsProps {
  status: RepositoryStatus
  waiting: boolean
  error: unknown
  clearFilter: () => void
}

function NoCommits({ status, waiting, error, clearFilter }: NoCommitsProps): JSX.Element {
  if (!error && (waiting || status.loading)) return <Loading>Reading the history…</Loading>
  if (status.problem && status.commits === 0) return <Empty title="The history could not be read" />
  if (!error && status.commits === 0) {
    return (
      <Empty title="No commits yet">
        <p>The first commit will appear here by itself. Until then, you can review staged or uncommitted work.</p>
      </Empty>
    )
  }
  return (
    <Empty title={error ? 'The commits could not be listed' : 'No commit matches'}>
      {error ? <p role="alert">{errorMessage(error)}</p> : null}
      {!error && status.progress.done < status.progress.total && <p>Some commits have no score yet.</p>}
      <button onClick={clearFilter}>Clear search and filters</button>
    </Empty>
  )
}
