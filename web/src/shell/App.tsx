import { useQuery } from "@tanstack/react-query";
import { Route, Switch } from "wouter";
import { needsToken } from "../api/client";
import { aboutQuery } from "../api/machine";
import { HomePage } from "../home/HomePage";
import { SettingsPage } from "../settings/SettingsPage";
import { paths } from "../shared/paths";
import { CrashGuard } from "./CrashGuard";
import { TokenPage } from "./TokenPage";
import { TroublePage } from "./Trouble";
import { WorkspaceShell } from "./WorkspaceShell";

export function App() {
  const { error } = useQuery(aboutQuery);
  if (needsToken(error)) return <TokenPage />;
  return (
    <CrashGuard>
      <Switch>
        <Route path={paths.home} component={HomePage} />
        <Route path={paths.settings} component={SettingsPage} />
        <Route path="/w/:id/*?">{({ id }) => <WorkspaceShell key={id} id={id} />}</Route>
        <TroublePage title="There is no such page">The address may have been mistyped.</TroublePage>
      </Switch>
    </CrashGuard>
  );
}
