import './people.css'
import { useState, type JSX } from 'react'
import { ExportButton, REPORT_FORMATS } from '../export/Export'
import { Board } from '../okrs/Board'
import { Answer } from '../shared/Answer'
import { Empty } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { usePeople, type PeopleFilter } from './api'
import { IdentitiesDialog } from './IdentitiesDialog'
import { LensBar } from './LensBar'
import { PeopleList } from './PeopleList'
import { PersonPane, type PersonTab } from './PersonPane'
import { TeamsDialog } from './TeamsDialog'

/** Where the user is on this screen. `person` is a key, "" for the board, or absent for the first in the list. */
interface PeoplePlace {
  lens: PeopleFilter
  person?: string | undefined
  tab: PersonTab
}

export const FIRST_PEOPLE_PLACE: PeoplePlace = {
  lens: { months: 3, since: '', until: '', team: '', everywhere: false, engine: 'builtin' },
  tab: 'profile',
}

interface PeopleScreenProps {
  place: PeoplePlace
  setPlace: (place: PeoplePlace) => void
}

export function PeopleScreen({ place, setPlace }: PeopleScreenProps): JSX.Element {
  const lens = useSettled(place.lens, 200)
  const people = usePeople(lens)
  const [dialog, setDialog] = useState<'teams' | 'identities'>()
  const setLens = (changed: Partial<PeopleFilter>): void => setPlace({ ...place, lens: { ...place.lens, ...changed } })
  const page = people.data
  const board = place.person === ''
  const chosen = page?.everyone.find(({ keys }) => keys.includes(place.person ?? ''))
  const person = board ? undefined : (chosen ?? page?.active[0])

  return (
    <div className="people-screen">
      <header className="toolbar">
        <h1>People</h1>
        <LensBar lens={place.lens} engines={page?.engines ?? []} onChange={setLens} />
        <span className="spacer" />
        <button onClick={() => setDialog('teams')}>Teams…</button>
        <button onClick={() => setDialog('identities')}>
          Identities… {page && page.duplicates.length > 0 && <span className="tag">{page.duplicates.length}</span>}
        </button>
        <ExportButton
          title={person ? `the profile and OKRs of ${person.name}` : 'everyone’s profile and OKRs'}
          formats={REPORT_FORMATS}
          what={{ subject: 'profiles', lens, person: person?.id ?? '' }}
        />
      </header>
      <Answer query={people} what="the people">
        {(all) => (
          <div className="screen">
            <PeopleList
              page={all}
              current={board ? '' : person?.id}
              choose={(id) => setPlace({ ...place, person: id })}
            />
            {board && <Board lens={lens} open={(id) => setPlace({ ...place, person: id, tab: 'okrs' })} />}
            {person && (
              <PersonPane
                key={`${person.id} ${lens.everywhere}`}
                person={person}
                everyone={all.everyone}
                lens={lens}
                tab={place.tab}
                setTab={(tab) => setPlace({ ...place, person: person.id, tab })}
                showUntil={(until) => setLens({ until })}
              />
            )}
            {!board && !person && (
              <Empty title={`No commits from ${all.period}`}>
                {all.lastActive ? (
                  <button onClick={() => setLens({ until: all.lastActive })}>
                    Show the period up to {all.lastActive}
                  </button>
                ) : (
                  <p>People appear here as their commits are evaluated.</p>
                )}
              </Empty>
            )}
          </div>
        )}
      </Answer>
      {dialog === 'teams' && (
        <TeamsDialog
          everyone={page?.everyone ?? []}
          onSaved={(team) => setLens({ team })}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'identities' && page && <IdentitiesDialog page={page} onClose={() => setDialog(undefined)} />}
    </div>
  )
}
