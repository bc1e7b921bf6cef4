import * as go from '../../wailsjs/go/main/App'
import type { people, report, service } from '../../wailsjs/go/models'
import type { CommitPage } from '../commits/api'
import type { ChartPoint } from '../shared/api'
import { useAggregate, type Query, type Result } from '../shared/queries'

export type Claim = report.Claim
export type Credit = people.Credit
export type OneToOnePage = service.OneToOne
export type PeopleFilter = service.Lens
export type PeoplePage = service.PeoplePage
export type Person = people.Person
export type PillarSummary = report.Standing
export type Team = people.Team

export const decideIdentity = go.Decide
export const undoIdentityDecision = go.Undecide
export const saveTeam = go.SaveTeam
export const deleteTeam = go.DeleteTeam
export const setCredit = go.SetCredit
export const saveMeeting = go.SaveMeeting
export const reopenMeeting = go.ReopenMeeting

export function usePeople(filter: PeopleFilter): Query<PeoplePage> {
  return useAggregate(['people', filter], () => go.People(filter))
}

export function useTeams(): Query<Team[]> {
  return useAggregate(['teams'], go.Teams)
}

export function useProfile(filter: PeopleFilter, person: string): Query<Result<typeof go.Profile>> {
  return useAggregate(['profile', filter, person], () => go.Profile(filter, person))
}

/** The commits behind one point or claim of a profile. */
export function useProfileCommits(filter: PeopleFilter, person: string, point: ChartPoint): Query<CommitPage> {
  return useAggregate(['profileCommits', filter, person, point.slice], () =>
    go.BehindProfile(filter, person, point.slice),
  )
}

export function useOneToOne(filter: PeopleFilter, person: string): Query<OneToOnePage> {
  return useAggregate(['oneToOne', filter, person], () => go.OneToOne(filter, person))
}
