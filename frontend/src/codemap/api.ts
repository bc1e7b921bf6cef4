import { useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/bindings/CodeMap'
import type { codemap, history } from '../../wailsjs/go/models'
import { useAggregate, type Query } from '../shared/queries'

export type MapFilter = Required<Pick<history.Filter, 'since' | 'until' | 'team'>>
export type MapPage = codemap.Page
export type FilePage = codemap.FilePage
export type Tile = codemap.Tile

export function useCodeMap(filter: MapFilter, folder: string): Query<MapPage> {
  return useAggregate(['codeMap', filter, folder], () => go.Page(filter, folder))
}

export function useFile(filter: MapFilter, path: string): Query<FilePage> {
  return useAggregate(['mapFile', filter, path], () => go.File(filter, path))
}

export function useHotspotsTouched(evaluationId: number, enabled: boolean): Query<codemap.Touched[]> {
  return useQuery({ queryKey: ['hotspotsTouched', evaluationId], queryFn: () => go.TouchedBy(evaluationId), enabled })
}
