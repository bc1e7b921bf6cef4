import './people.css'
import { useState, type JSX } from 'react'
import { ExportButton, REPORT_FORMATS } from '../export/Export'
import { Board } from '../okrs/Board'
import { QueryResult } from '../shared/QueryResult'
import { useScreenParams } from '../shared/navigation'
import { Empty } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { usePeople, WHOLE_TEAM, type PeopleFilter } from './api'
import { IdentitiesDialog } from './IdentitiesDialog'
import { PeopleFilters } from './PeopleFilters'
import { PeopleList } from './PeopleList'
import { PersonPane, type PersonTab } from './PersonPane'
import { TeamPane } from './TeamPane'
import { TeamsDialog } from './TeamsDialog'

const DEFAULT_FILTER: PeopleFilter = { months: 3, until: '', team: '', everywhere: false, engine: 'builtin' }

/** `person` is any of a person's keys, or "" for the first in the list. */
const DEFAULT_CHOICE = { person: '', board: false, tab: 'profile' as PersonTab }

export function PeopleScreen(): JSX.Element {
  const { params: typed, replace: setFilter } = useScreenParams('people', DEFAULT_FILTER)
  const { params: choice, open, replace } = useScreenParams('people', DEFAULT_CHOICE)
  const filter = useSettled(typed, 200)
  const people = usePeople(filter)
  const [dialog, setDialog] = useState<'teams' | 'identities'>()
  const page = people.data
  const { board } = choice
  const chosen = choice.person ? page?.everyone.find(({ keys }) => keys.includes(choice.person)) : page?.active[0]
  const person = board ? undefined : chosen
  const teamKey = WHOLE_TEAM + filter.team
  const isTeam = !board && choice.person.startsWith(WHOLE_TEAM)

  return (
    <div className="people-screen">
      <header className="toolbar">
        <h1>People</h1>
        <PeopleFilters filter={typed} engines={page?.engines ?? []} onChange={setFilter} />
        <span className="spacer" />
        <button onClick={() => setDialog('teams')}>Teams…</button>
        <button onClick={() => setDialog('identities')}>
          Identities… {page && page.duplicates.length > 0 && <span className="tag">{page.duplicates.length}</span>}
        </button>
        <ExportButton
          title={person ? `the profile and OKRs of ${person.name}` : 'everyone’s profile and OKRs'}
          formats={REPORT_FORMATS}
          what={{ subject: 'profiles', filter, person: person?.id ?? '' }}
        />
      </header>
      <QueryResult query={people} what="the people">
        {(all) => (
          <div className="screen">
            <PeopleList
              page={all}
              teamKey={teamKey}
              current={board ? '' : (person?.id ?? (isTeam ? choice.person : undefined))}
              choose={(id) => open({ person: id, board: id === '' })}
              step={(id) => replace({ person: id, board: false })}
            />
            {board && <Board filter={filter} open={(id) => open({ person: id, board: false, tab: 'okrs' })} />}
            {isTeam && (
              <TeamPane key={`${choice.person} ${filter.everywhere}`} teamKey={choice.person} filter={filter} />
            )}
            {person && (
              <PersonPane
                key={`${person.id} ${filter.everywhere}`}
                person={person}
                everyone={all.everyone}
                filter={filter}
                tab={choice.tab}
                setTab={(tab) => open({ person: person.id, tab })}
                showUntil={(until) => setFilter({ until })}
              />
            )}
            {!board && !isTeam && !person && choice.person && (
              <Empty title={`No profile for ${choice.person}`}>
                <p>None of their commits is on this repository’s integration branch.</p>
              </Empty>
            )}
            {!board && !person && !choice.person && (
              <Empty title={`No commits from ${all.period}`}>
                {all.lastActive ? (
                  <button onClick={() => setFilter({ until: all.lastActive })}>
                    Show the period up to {all.lastActive}
                  </button>
                ) : (
                  <p>People appear here as their commits are evaluated.</p>
                )}
              </Empty>
            )}
          </div>
        )}
      </QueryResult>
      {dialog === 'teams' && (
        <TeamsDialog
          everyone={page?.everyone ?? []}
          onSaved={(team) => setFilter({ team })}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'identities' && page && <IdentitiesDialog page={page} onClose={() => setDialog(undefined)} />}
    </div>
  )
}
