import { Tabs, Text, Title } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { LayoutTemplate, ListChecks, PenLine } from "lucide-react";
import { useState } from "react";
import type { OwnPlan } from "../shared/PlanSource";
import { Page } from "../shell/Page";
import { CheckForm } from "./CheckForm";
import { Examples } from "./Examples";
import classes from "./home.module.css";
import { Recent } from "./Recent";
import { MakeForm } from "./MakeForm";
import { Templates } from "./Templates";

export function HomePage() {
  const [tab, setTab] = useState<string | null>("make");
  const [plan, setPlan] = useState<OwnPlan>({ source: "" });
  // A file dropped anywhere else is taken for a plan. The browser would leave the page to open it.
  useWindowEvent(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    setPlan({ source: file });
    setTab("check");
  });
  return (
    <Page title="Start">
      <div className={classes.page}>
        <div className={classes.hero}>
          <Title id="question">What are you planning?</Title>
          <Text c="dimmed" size="lg">
            Say it in your own words, rules and all. Every plan is checked against every rule.
          </Text>
        </div>
        <Tabs value={tab} onChange={setTab} className={`pp-card ${classes.start}`} keepMounted>
          <Tabs.List px="sm" pt={4} className={classes.tabs}>
            <Tabs.Tab value="make" py="sm" leftSection={<PenLine size={15} aria-hidden />}>
              Make a plan
            </Tabs.Tab>
            <Tabs.Tab value="check" py="sm" leftSection={<ListChecks size={15} aria-hidden />}>
              Check a plan I have
            </Tabs.Tab>
            <Tabs.Tab
              value="template"
              py="sm"
              leftSection={<LayoutTemplate size={15} aria-hidden />}
            >
              Use a template
            </Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="make">
            <MakeForm labelledBy="question" />
          </Tabs.Panel>
          <Tabs.Panel value="check">
            <CheckForm plan={plan} onPlan={setPlan} />
          </Tabs.Panel>
          <Tabs.Panel value="template">{tab === "template" && <Templates />}</Tabs.Panel>
        </Tabs>
        <Examples />
        <Recent />
      </div>
    </Page>
  );
}
