import { useState, type JSX } from 'react'
import { Dialog } from '../shared/Dialog'
import { useAggregateTask } from '../shared/queries'
import { Notice, Problem } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { deleteTeam, saveTeam, useTeamPaths, useTeams, type Person, type Team } from './api'
import { matches } from './PeopleList'

const NEW_TEAM: Team = { name: '', members: [], paths: [] }

interface TeamsDialogProps {
  everyone: Person[]
  /** Is given the team's name, or "" when it was deleted. */
  onSaved: (team: string) => void
  onClose: () => void
}

export function TeamsDialog({ everyone, onSaved, onClose }: TeamsDialogProps): JSX.Element {
  const { data: teams = [] } = useTeams()
  const [oldName, setOldName] = useState('')
  const [team, setTeam] = useState(NEW_TEAM)
  const [search, setSearch] = useState('')
  const [deleted, setDeleted] = useState(false)
  const paths = useTeamPaths(useSettled(team.paths, 200))
  const change = useAggregateTask()
  const has = ({ keys }: Person): boolean => keys.some((key) => team.members.includes(key))
  const toggle = (person: Person): void =>
    setTeam({
      ...team,
      members: has(person) ? team.members.filter((key) => !person.keys.includes(key)) : [...team.members, person.id],
    })
  const remove = (): void => {
    onSaved('')
    change.mutate(async () => {
      await deleteTeam(oldName)
      setOldName('')
      setDeleted(true)
    })
  }
  return (
    <Dialog
      label="Teams"
      onClose={onClose}
      onSubmit={() => {
        change.mutate(async () => {
          await saveTeam(oldName, team)
          onSaved(team.name.trim())
          onClose()
        })
      }}
    >
      <h2>Teams</h2>
      <p className="muted">A team narrows lists, medians, trends and reports to its members’ commits in its paths.</p>
      <select
        aria-label="Team to edit"
        value={oldName}
        onChange={({ target: { value } }) => {
          setOldName(value)
          setDeleted(false)
          setTeam(teams.find(({ name }) => name === value) ?? NEW_TEAM)
        }}
      >
        <option value="">A new team</option>
        {teams.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <label className="field">
        Name
        <input value={team.name} onChange={(event) => setTeam({ ...team, name: event.target.value })} />
      </label>
      <label className="field">
        Files, folders or globs, with commas between
        <input
          placeholder="All of the code"
          value={team.paths.join(',')}
          onChange={(event) => setTeam({ ...team, paths: event.target.value.split(',') })}
        />
      </label>
      <Problem error={paths.error} />
      {paths.data?.sentence && (
        <Notice tone={paths.data.unmatched.length > 0 ? 'fair' : 'neutral'}>{paths.data.sentence}</Notice>
      )}
      <label className="field">
        Members: {team.members.length || 'everyone'}
        <input
          type="search"
          placeholder="Find someone"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </label>
      <div className="members">
        {everyone
          .filter((person) => !person.bot && matches(person, search))
          .map((person) => (
            <label key={person.id} className="check">
              <input type="checkbox" checked={has(person)} onChange={() => toggle(person)} />
              <span className="clip">{person.label}</span>
            </label>
          ))}
      </div>
      {deleted && <Notice>The team is deleted. Saving brings it back.</Notice>}
      <Problem error={change.error} />
      <footer>
        {oldName && (
          <button type="button" onClick={remove}>
            Delete
          </button>
        )}
        <button type="button" onClick={onClose}>
          Close
        </button>
        <button className="primary">Save</button>
      </footer>
    </Dialog>
  )
}
