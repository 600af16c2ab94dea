//! The events of a player's coming and going.

use nwhost_types::ObjectId;
use nwhost_world::{Account, Hook, HookEvent, Player};

use crate::Host;

impl Host {
    /// Lets a player in, unless a subscriber skips the connection.
    pub fn join(&mut self, player: Player) -> Option<ObjectId> {
        let account = player.account(self.code_page());
        let [major, minor, postfix] = player.client.build;
        let hook = (of_account(HookEvent::ClientConnect, ObjectId::MODULE, &account))
            .with("IP_ADDRESS", &*account.address)
            .with("IS_DM", account.dungeon_master)
            .with("VERSION_MAJOR", major)
            .with("VERSION_MINOR", minor)
            .with("VERSION_POSTFIX", postfix)
            .with("PLATFORM_ID", player.client.platform);
        // The event is that of the list of characters, so both its phases come before one is chosen.
        self.on_request(hook, |_, _| ())?;
        self.admit(player)
    }

    /// Sends a player off.
    pub fn leave(&mut self, player: ObjectId) {
        // A subscriber may itself send the player off.
        if self.is_handling(HookEvent::ClientDisconnect) {
            self.world.leave(player);
        } else if self.world.players.online().contains(&player)
            && let Some(account) = self.world.objects.account(player)
        {
            self.on_request(of_account(HookEvent::ClientDisconnect, player, account), |host, _| {
                host.world.leave(player)
            });
        }
    }
}

fn of_account(event: HookEvent, object: ObjectId, account: &Account) -> Box<Hook> {
    Hook::new(event, object).with("PLAYER_NAME", &*account.name).with("CDKEY", &*account.cd_key)
}
