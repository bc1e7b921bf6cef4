import * as goPeople from '../../wailsjs/go/bindings/People'
import * as goPlans from '../../wailsjs/go/bindings/Plans'
import type { growth, history, people } from '../../wailsjs/go/models'
import type { CommitPage } from '../commits/api'
import type { ChartPoint } from '../shared/api'
import { useAggregate, type Query, type Result } from '../shared/queries'

export type WorkView = growth.WorkView
export type Claim = growth.Claim
export type Credit = people.Credit
export type NoteEdit = growth.NoteEdit
export type OneToOnePage = growth.OneToOne
export type PeopleFilter = Required<Pick<history.Filter, 'months' | 'until' | 'everywhere' | 'team' | 'engine'>>
export type PeoplePage = growth.PeoplePage
export type Person = people.Person
export type PillarSummary = growth.PillarSummary
export type Team = people.Team

export const decideIdentity = goPeople.Decide
export const undoIdentityDecision = goPeople.Undecide
export const saveTeam = goPeople.SaveTeam
export const deleteTeam = goPeople.DeleteTeam
export const setCredit = goPeople.SetCredit
export const saveNote = goPlans.SaveNote
export const fileMeeting = goPlans.FileMeeting
export const reopenMeeting = goPlans.ReopenMeeting

export function usePeople(filter: PeopleFilter): Query<PeoplePage> {
  return useAggregate(['people', filter], () => goPeople.People(filter))
}

export function useTeams(): Query<Team[]> {
  return useAggregate(['teams'], goPeople.Teams)
}

export function useTeamPaths(paths: string[]): Query<growth.TeamPaths> {
  return useAggregate(['teamPaths', paths], () => goPeople.CheckPaths(paths))
}

export function useProfile(filter: PeopleFilter, person: string): Query<Result<typeof goPeople.Profile>> {
  return useAggregate(['profile', filter, person], () => goPeople.Profile(filter, person))
}

/** The commits behind one point or claim of a profile. */
export function useProfileCommits(filter: PeopleFilter, person: string, point: ChartPoint): Query<CommitPage> {
  return useAggregate(['profileCommits', filter, person, point.slice], () =>
    goPeople.BehindProfile(filter, person, point.slice),
  )
}

export function useOneToOne(filter: PeopleFilter, person: string): Query<OneToOnePage> {
  return useAggregate(['oneToOne', filter, person], () => goPlans.OneToOne(filter, person))
}

/** With a saved team's name after it, or nothing for everyone, this stands in for a person wherever plans are asked for. */
export const WHOLE_TEAM = 'team:'
