import './commits.css'
import { Download, ListFilter } from 'lucide-react'
import { useImperativeHandle, useRef, useState, type JSX, type Ref } from 'react'
import type { ReviewTarget } from '../card/api'
import { ago, count } from '../shared/format'
import { Tabs } from '../shared/Tabs'
import { useSettled } from '../shared/useSettled'
import type { RepositoryStatus } from '../shell/api'
import type { CommitFilter } from './api'
import { CommitList, type ListHandle } from './CommitList'
import { activeFilters, Filters, NO_FILTER } from './Filters'

export interface CommitsHandle extends ListHandle {
  focusSearch: () => void
  toggleFilters: () => void
  filter: CommitFilter
}

interface CommitsPaneProps {
  ref: Ref<CommitsHandle>
  status: RepositoryStatus
  selected: ReviewTarget | undefined
  /** False while another screen is on show. */
  visible: boolean
  showBranch: (branch: string) => void
  exportList: (() => void) | undefined
}

export function CommitsPane({ ref, status, selected, visible, showBranch, exportList }: CommitsPaneProps): JSX.Element {
  const [filter, setFilter] = useState(NO_FILTER)
  const [filtersShown, setFiltersShown] = useState(false)
  const applied = useSettled(filter, 120)
  const search = useRef<HTMLInputElement>(null)
  const list = useRef<ListHandle>(null)
  useImperativeHandle(ref, () => ({
    move: (by) => list.current?.move(by),
    filter: applied,
    focusSearch: () => search.current?.select(),
    toggleFilters: () => setFiltersShown((shown) => !shown),
  }))
  const active = activeFilters(filter)

  return (
    <section className="commits" aria-label="Commits">
      <header>
        <select aria-label="Branch" value={status.branch} onChange={(event) => showBranch(event.target.value)}>
          <option value="">{status.checkedOut ? `${status.checkedOut} (checked out)` : 'Detached HEAD'}</option>
          {status.branches.map((branch) => (
            <option key={branch}>{branch}</option>
          ))}
        </select>
        <button aria-expanded={filtersShown} onClick={() => setFiltersShown(!filtersShown)}>
          <ListFilter />
          Filters{active > 0 && ` (${active})`}
        </button>
        <button aria-label="Export the listed commits" title="Export the listed commits" onClick={exportList}>
          <Download />
        </button>
        <input
          ref={search}
          type="search"
          aria-label="Search commits"
          placeholder="Search message, author or hash"
          value={filter.search}
          onChange={(event) => setFilter({ ...filter, search: event.target.value })}
        />
        <div className="list-options">
          <Tabs
            label="What to list"
            tabs={{ changes: 'Changes', commits: 'Plain commits' }}
            current={filter.plain ? 'commits' : 'changes'}
            onChange={(tab) => setFilter({ ...filter, plain: tab === 'commits' })}
          />
          <label className="check" title="Review these first">
            <input
              type="checkbox"
              checked={filter.byRisk}
              onChange={(event) => setFilter({ ...filter, byRisk: event.target.checked })}
            />
            Sort by risk
          </label>
        </div>
        {filtersShown && <Filters filter={filter} onChange={setFilter} />}
      </header>
      {(status.newCommits > 0 || filter.onlyNew) && (
        <p className="news">
          <span>
            {count(status.newCommits, 'new commit')}
            {status.lastVisit && ` since your last visit (${ago(status.lastVisit)})`}
          </span>
          <button className="link" onClick={() => setFilter({ ...filter, onlyNew: !filter.onlyNew })}>
            {filter.onlyNew ? 'Show all' : 'Show only these'}
          </button>
        </p>
      )}
      {status.ahead.commits > 0 && (
        <p className="news">
          <span>
            {status.ahead.branch} has {count(status.ahead.commits, 'more commit')}
          </span>
          <button className="link" onClick={() => showBranch(status.ahead.branch)}>
            Show it
          </button>
        </p>
      )}
      <CommitList
        ref={list}
        status={status}
        filter={applied}
        selected={selected}
        visible={visible}
        clearFilter={() => setFilter({ ...NO_FILTER, plain: filter.plain })}
      />
    </section>
  )
}
