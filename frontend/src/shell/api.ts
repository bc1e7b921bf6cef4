import { useMutation, useQuery } from '@tanstack/react-query'
import * as goRepositories from '../../wailsjs/go/bindings/Repositories'
import * as goReview from '../../wailsjs/go/bindings/Review'
import * as goSettings from '../../wailsjs/go/bindings/Settings'
import type { desktop, repository } from '../../wailsjs/go/models'
import { EventsOn } from '../../wailsjs/runtime/runtime'
import { LIVE, queryClient, refreshLive, type Mutation, type Query } from '../shared/queries'

export type RecentRepository = repository.Recent
export type RepositoryStatus = desktop.Status

export const pickDiffFile = goReview.PickDiffFile
export const cancelFetch = goRepositories.CancelFetch
export const setEvaluationPaused = goRepositories.SetPaused
export const relinkRepository = goRepositories.Relink

const RECENT = 'recent'

/** The folder that was named on the command line, or "". */
export function useStartFolder(): Query<string> {
  return useQuery({ queryKey: ['startFolder'], queryFn: goRepositories.StartFolder })
}

export function useRepositoryStatus(initial: RepositoryStatus): RepositoryStatus {
  const { data } = useQuery({ queryKey: [LIVE, 'status', initial.path], queryFn: goRepositories.Status })
  return data ?? initial
}

/** Says what the window's work is waiting for, if another program holds it up. */
export function useWaitNotice(): string | undefined {
  return useQuery({ queryKey: ['waitNotice'], queryFn: goSettings.WaitNotice, refetchInterval: 1000 }).data
}

export function useRecentRepositories(): Query<RecentRepository[]> {
  return useQuery({ queryKey: [RECENT], queryFn: goRepositories.Recent })
}

export function refreshRecentRepositories(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [RECENT] })
}

/** Opens a folder. Given none, it shows the folder picker. */
export function useOpenRepository(onOpened: (status: RepositoryStatus) => void): Mutation<void, string | undefined> {
  return useMutation({
    mutationFn: async (folder) => {
      const chosen = folder ?? (await goRepositories.PickFolder())
      if (chosen) onOpened(await goRepositories.Open(chosen))
    },
    onSuccess: refreshRecentRepositories,
  })
}

export function useForgetRepository(): Mutation<void, string> {
  return useMutation({ mutationFn: goRepositories.Forget, onSuccess: refreshRecentRepositories })
}

export function useFetch(): Mutation {
  return useMutation({ mutationFn: goRepositories.Fetch, onSettled: refreshLive })
}

// A refresh cancels the one before it, so on a busy machine they must take turns or none would finish.
let refreshing = Promise.resolve()
let waiting = false
EventsOn('changed', () => {
  if (waiting) return
  waiting = true
  refreshing = refreshing.then(() => {
    waiting = false
    return refreshLive()
  })
})
