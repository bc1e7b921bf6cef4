import './codemap.css'
import type { JSX } from 'react'
import { TeamSelect } from '../people/TeamSelect'
import { DatesSelect } from '../shared/DatesSelect'
import { number } from '../shared/format'
import { useScreenParams } from '../shared/navigation'
import { QueryResult } from '../shared/QueryResult'
import { Sentence } from '../shared/Sentence'
import { ShortList } from '../shared/ShortList'
import { Empty, Notice } from '../shared/States'
import { Table } from '../shared/Table'
import { useListCommands } from '../shared/useCommands'
import { useSettled } from '../shared/useSettled'
import { useCodeMap, type MapFilter, type MapPage } from './api'
import { FilePane } from './FilePane'
import { Treemap } from './Treemap'

const DEFAULT_FILTER: MapFilter = { since: '', until: '', team: '' }
const DEFAULT_CHOICE = { folder: '', file: '' }
const PERIODS = { '3m': 'Last 3 months', '6m': 'Last 6 months', '': 'Last 12 months', '36m': 'Last 3 years' }

export function CodeMapScreen(): JSX.Element {
  const { params: typed, replace: setFilter } = useScreenParams('codeMap', DEFAULT_FILTER)
  const { params: choice, open, replace } = useScreenParams('codeMap', DEFAULT_CHOICE)
  const filter = useSettled(typed, 200)
  const map = useCodeMap(filter, choice.folder)
  const showFile = (file: string): void => open({ file })
  const zoom = (folder: string): void => open({ folder })
  useListCommands(map.data?.rows.map(({ path }) => path) ?? [], choice.file, (file) => replace({ file }))
  return (
    <div className="screen">
      <div className="screen-main">
        <header className="toolbar">
          <h1>Code map</h1>
          <DatesSelect periods={PERIODS} value={typed} onChange={setFilter} />
          <TeamSelect value={typed.team} onChange={(team) => setFilter({ team })} />
          <Trail folder={choice.folder} zoom={zoom} />
        </header>
        <QueryResult query={map} what="the code map">
          {(page) =>
            page.tiles.length === 0 ? (
              <Empty title="No source files here">
                <p>Tests, documents, and generated or vendored files are not on the map.</p>
              </Empty>
            ) : (
              <div className="page" role="region" aria-label="Hotspots" tabIndex={0}>
                {page.lastActive && (
                  <Notice
                    action={
                      <button className="link" onClick={() => setFilter({ since: '', until: page.lastActive })}>
                        Show the year up to {page.lastActive}
                      </button>
                    }
                  >
                    No file changed in this period.
                  </Notice>
                )}
                <p className="muted">
                  {page.basis} {page.method}
                </p>
                <div className="map-and-table">
                  <div>
                    <Treemap
                      tiles={page.tiles}
                      current={choice.file}
                      choose={({ path, isFolder }) => (isFolder ? zoom(path) : showFile(path))}
                    />
                    <p className="muted small">{page.legend} Choose a folder’s name to zoom in.</p>
                    <Risks page={page} zoom={zoom} />
                  </div>
                  <Files page={page} current={choice.file} showFile={showFile} />
                </div>
              </div>
            )
          }
        </QueryResult>
      </div>
      {choice.file && <FilePane filter={filter} path={choice.file} showFile={showFile} />}
    </div>
  )
}

function Trail({ folder, zoom }: { folder: string; zoom: (folder: string) => void }): JSX.Element | null {
  if (!folder) return null
  const names = folder.split('/').filter(Boolean)
  return (
    <nav aria-label="Folder">
      <button className="link" onClick={() => zoom('')}>
        All source
      </button>
      {names.map((name, i) => (
        <span key={i}>
          {' / '}
          <button className="link" onClick={() => zoom(`${names.slice(0, i + 1).join('/')}/`)}>
            {name}
          </button>
        </span>
      ))}
    </nav>
  )
}

interface FilesProps {
  page: MapPage
  current: string
  showFile: (path: string) => void
}

function Files({ page: { rows }, current, showFile }: FilesProps): JSX.Element {
  return (
    <section className="listing" aria-label="Files, worst first">
      <Table
        head={['File, worst first', 'Changes', 'Fixes', 'Health']}
        words={1}
        current={rows.findIndex(({ path }) => path === current)}
        rows={rows.map(({ path, changes, fixes, health, tone, isHotspot }) => [
          <>
            <button className="link place" onClick={() => showFile(path)}>
              {path}
            </button>{' '}
            {isHotspot && <span className="tag tone-poor">hotspot</span>}
          </>,
          number(changes),
          number(fixes),
          <span className={`health tone-${tone}`}>{health}</span>,
        ])}
      />
    </section>
  )
}

function Risks({ page: { risks }, zoom }: { page: MapPage; zoom: (folder: string) => void }): JSX.Element | null {
  if (risks.length === 0) return null
  return (
    <section aria-label="Known to too few">
      <h2>
        Known to too few <span className="muted small">A risk to the team, and no one’s fault</span>
      </h2>
      <ShortList most={4}>
        {risks.map(({ area, sentence, advice }) => (
          <li key={area}>
            <Sentence>{sentence}</Sentence> <span className="muted">{advice}</span>{' '}
            <button className="link small" onClick={() => zoom(area === '/' ? '' : area)}>
              Zoom in
            </button>
          </li>
        ))}
      </ShortList>
    </section>
  )
}
