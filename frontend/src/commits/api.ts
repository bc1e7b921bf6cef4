import { keepPreviousData, useQuery } from '@tanstack/react-query'
import * as goCommits from '../../wailsjs/go/bindings/Commits'
import * as goRepositories from '../../wailsjs/go/bindings/Repositories'
import type { history } from '../../wailsjs/go/models'
import { LIVE, type Query } from '../shared/queries'

export type CommitFilter = Required<Omit<history.Filter, 'months' | 'engine' | 'path' | 'everywhere' | 'opened'>>
export type CommitPage = history.Page
export type CommitSummary = history.Row

export const showBranch = goRepositories.ShowBranch

/** A part of the list. While the next part loads, `offset` says where the rows at hand belong. */
type CommitWindow = Pick<CommitPage, 'rows' | 'total' | 'matching' | 'unfiltered'> & { offset: number }

export function useCommits(
  repository: string,
  filter: history.Filter,
  offset: number,
  limit: number,
): Query<CommitWindow> {
  return useQuery({
    queryKey: [LIVE, 'commits', repository, filter, offset, limit],
    queryFn: async () => ({ offset, ...(await goCommits.Commits(filter, offset, limit)) }),
    placeholderData: keepPreviousData,
  })
}

export function useAuthors(): Query<string[]> {
  return useQuery({ queryKey: [LIVE, 'authors'], queryFn: goCommits.Authors })
}
