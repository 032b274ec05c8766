import { useQuery } from "@tanstack/react-query";
import { Route, Switch } from "wouter";
import { needsToken } from "../api/client";
import { aboutQuery } from "../api/machine";
import { HomePage } from "../home/HomePage";
import { MemoryPage } from "../memory/MemoryPage";
import { ProfilesPage } from "../profiles/ProfilesPage";
import { SettingsPage } from "../settings/SettingsPage";
import { paths } from "../shared/paths";
import { TemplatePage } from "../templates/TemplatePage";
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
        <Route path={paths.profiles} component={ProfilesPage} />
        <Route path={paths.memory} component={MemoryPage} />
        <Route path="/templates/:name">
          {({ name }) => <TemplatePage key={name} name={name} />}
        </Route>
        <Route path="/w/:id/*?">{({ id }) => <WorkspaceShell key={id} id={id} />}</Route>
        <TroublePage title="There is no such page">The address may have been mistyped.</TroublePage>
      </Switch>
    </CrashGuard>
  );
}
