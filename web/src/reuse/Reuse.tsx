import { Button, type ButtonProps, Menu, Modal } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import {
  SpellCheck,
  BookUser,
  CalendarDays,
  ChevronDown,
  History,
  MessageSquareText,
  Repeat,
  Save,
  Sparkles,
  Table2,
} from "lucide-react";
import { type ComponentType, useRef, useState } from "react";
import { proposalsQuery } from "../api/reuse";
import { HowItWent } from "../memory/HowItWent";
import { ProposalsHere } from "../memory/Proposals";
import { SaveProfile } from "../profiles/SaveProfile";
import { usePhone } from "../shared/usePhone";
import { count } from "../shared/words";
import { Glossary } from "./Glossary";
import { type Choosing, Reviewing } from "./Reviewing";
import { SimilarPlans, useSimilar } from "./SimilarPlans";
import { FromCalendar, FromProfiles, FromRules } from "./sources";

interface Dialog {
  title: string;
  Body: ComponentType<{ onClose: () => void }>;
}

function reviewing(Source: ComponentType<Choosing>): Dialog["Body"] {
  return function Body({ onClose }) {
    return <Reviewing onClose={onClose}>{(choosing) => <Source {...choosing} />}</Reviewing>;
  };
}

const MENU = {
  "Bring in": [
    { title: "Apply profiles", icon: BookUser, Body: reviewing(FromProfiles) },
    { title: "Import rules from a spreadsheet", icon: Table2, Body: reviewing(FromRules) },
    {
      title: "Import commitments from a calendar",
      icon: CalendarDays,
      Body: reviewing(FromCalendar),
    },
    { title: "Glossary", icon: SpellCheck, Body: Glossary },
  ],
  "For next time": [
    { title: "Save as a profile", icon: Save, Body: SaveProfile },
    { title: "Note how it went", icon: MessageSquareText, Body: HowItWent },
  ],
};
const SIMILAR = { title: "Similar plans of yours", Body: reviewing(SimilarPlans) };
const PROPOSALS = { title: "Proposals", Body: ProposalsHere };

/** The toolbar's buttons for all that comes from, or goes to, other workspaces. */
export function Reuse(look: ButtonProps) {
  const [dialog, show] = useState<Dialog | null>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const phone = usePhone();
  const similar = useSimilar().length;
  const proposals = useQuery(proposalsQuery).data?.length ?? 0;
  // What opened it may be gone by now: an item of the menu, or the last proposal's button.
  const close = () => {
    show(null);
    opener.current?.focus();
  };
  return (
    <>
      <Menu position="bottom-start" returnFocus={!dialog}>
        <Menu.Target>
          <Button
            {...look}
            ref={opener}
            leftSection={<Repeat size={15} aria-hidden />}
            rightSection={<ChevronDown size={13} aria-hidden />}
          >
            Reuse
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {Object.entries(MENU).flatMap(([label, items]) => [
            <Menu.Label key={label}>{label}</Menu.Label>,
            ...items.map((item) => (
              <Menu.Item
                key={item.title}
                leftSection={<item.icon size={15} aria-hidden />}
                onClick={() => show(item)}
              >
                {item.title}
              </Menu.Item>
            )),
          ])}
        </Menu.Dropdown>
      </Menu>
      {similar > 0 && (
        <Button
          {...look}
          variant="light"
          leftSection={<History size={15} aria-hidden />}
          onClick={() => show(SIMILAR)}
        >
          {count(similar, "similar plan")}
        </Button>
      )}
      {proposals > 0 && (
        <Button
          {...look}
          variant="light"
          leftSection={<Sparkles size={15} aria-hidden />}
          onClick={() => show(PROPOSALS)}
        >
          {count(proposals, "proposal")}
        </Button>
      )}
      {dialog && (
        <Modal
          opened
          onClose={close}
          title={dialog.title}
          size="lg"
          fullScreen={phone}
          radius={phone ? 0 : "lg"}
          closeOnClickOutside={false}
          returnFocus={false}
        >
          <dialog.Body onClose={close} />
        </Modal>
      )}
    </>
  );
}
