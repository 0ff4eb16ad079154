import { spawnSync } from 'node:child_process';

/** The process groups of `leader` and its descendants: task runners give each task a group of its own. */
function groupsUnder(leader: number): Set<number> {
  // Slim containers have no ps. The leader's own group is then all that is known.
  const table = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,pgid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = table.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set([leader]);
  const groups = new Set([leader]);
  for (const member of family) {
    for (const [pid, parent, group] of rows) {
      if (!pid || !group || (parent !== member && group !== member)) continue;
      family.add(pid);
      groups.add(group);
    }
  }
  return groups;
}

/** Signals all that a detached `leader` has started by now, also after their parents have ended. */
export function treeSignaller(leader: number): (signal: 'SIGTERM' | 'SIGKILL') => void {
  if (process.platform === 'win32') {
    return () => spawnSync('taskkill', ['/pid', String(leader), '/T', '/F'], { windowsHide: true });
  }
  const groups = groupsUnder(leader);
  return (signal) => {
    for (const group of groups) {
      try {
        process.kill(-group, signal);
      } catch {
        // It has ended already.
      }
    }
  };
}
