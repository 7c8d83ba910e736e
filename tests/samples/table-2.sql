PRAGMA application_id = 1466004084;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE codes (
        digest TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        player TEXT NOT NULL,
        made_by TEXT NOT NULL,
        expires REAL,
        used_by TEXT
    );
INSERT INTO "codes" VALUES('bf811841e66ef4937f140cd99cbaf58879034ca96aefb5513342756a1ba530b9','recovery','98bea595de963d8d','98bea595de963d8d',NULL,NULL);
CREATE TABLE devices (
        id TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        token TEXT UNIQUE,
        name TEXT NOT NULL,
        created INTEGER NOT NULL,
        seen INTEGER NOT NULL
    );
INSERT INTO "devices" VALUES('98bea595de963d8d','98bea595de963d8d','03204de92e11fc8c528139be419065920eb83dbff1a4663bbea455aa6e9702bd','Phone',1798194275,1798194275);
CREATE TABLE held_seats (
        player TEXT NOT NULL,
        match TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
        key TEXT NOT NULL,
        token TEXT NOT NULL,
        source TEXT,
        PRIMARY KEY (player, match, token)
    );
INSERT INTO "held_seats" VALUES('98bea595de963d8d','airships','3f08aace122ee236','3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9','98bea595de963d8d');
CREATE TABLE matches (
        key INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        over INTEGER NOT NULL,
        practice INTEGER NOT NULL,
        terms TEXT NOT NULL,
        standing TEXT NOT NULL
    , finished INTEGER);
INSERT INTO "matches" VALUES(1,'airships',0,0,'{"game":"airships","preset":"standard","options":{"players":2,"size":3,"levels":3,"hull":20,"max_items":10,"range":2,"diagonals":false,"roll_when_full":false,"wear":false,"stalemate":"draw","quiet_turns":120},"created":1798194274,"clock":null,"dice":"server","hints":true,"rolls":[],"start":0,"opened":false,"practice":false,"pace":"slow","organiser":"590ab0690dfc083bda3ff550bfd886291dc4932f6aca63254a072415f68c1dce"}','{"seats":[{"human":true,"bot":null,"name":"Zoë","token":"3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9","invite":null,"resigned":false,"hints":0,"coached":false,"organiser":false,"arrived":true,"timed_out":false,"new_link":null,"stood_in":null,"draw_declined_at":null},{"human":true,"bot":null,"name":"Bo","token":"0f6bffa9661cb5dd2f3f7b2929f33061f58a7ba7fdd689530b1a306f8ed8f3ec","invite":null,"resigned":false,"hints":0,"coached":false,"organiser":false,"arrived":true,"timed_out":false,"new_link":null,"stood_in":null,"draw_declined_at":null}],"verdict":null,"rematch":null,"proposal":{"id":1,"kind":"draw","by":2,"seat":2,"waiting":[1],"agreed":[2],"bot":null,"kept":0},"proposals":1,"notices":[],"organiser_cut_off":false}',NULL);
INSERT INTO "matches" VALUES(2,'resigned',1,0,'{"game":"connect_four","preset":"standard","options":{},"created":1798194276,"clock":{"seconds":600,"timeout":"autoplay"},"dice":"server","hints":true,"rolls":[],"start":0,"opened":false,"practice":false,"pace":"live","organiser":"525100fa4dddfc0a5524bc56fd13376d30ab2c2182a51bcf470cdc8971123b72"}','{"seats":[{"human":true,"bot":null,"name":"","token":"06fe0e0b1a5db612575872c20377ec11a9e82f4c270afb8136de19217d88c464","invite":null,"resigned":false,"hints":0,"coached":false,"organiser":false,"arrived":true,"timed_out":false,"new_link":null,"stood_in":null,"draw_declined_at":null},{"human":true,"bot":null,"name":"","token":"e2bca00087e0da37149756b718eac053aa0661ae31bd0487d438d8ddd04c5458","invite":null,"resigned":true,"hints":0,"coached":false,"organiser":false,"arrived":true,"timed_out":false,"new_link":null,"stood_in":null,"draw_declined_at":null}],"verdict":{"winners":[1],"ending":"resigned","text":"Red wins: Yellow resigned."},"rematch":null,"proposal":null,"proposals":0,"notices":[],"organiser_cut_off":false}',1798194276);
INSERT INTO "matches" VALUES(3,'stopped',1,0,'{"game":"icbm","preset":"easy","options":{"columns":6,"rows":8,"cities":3,"must_survive":1,"markers":4,"waves":3,"warheads":6,"hit":4,"mirv":false},"created":1798194276,"clock":null,"dice":"server","hints":true,"rolls":[],"start":0,"opened":false,"practice":false,"pace":"live","organiser":"34e9e8a6f4e110a68ecbbf09da1563ed2dfdcab859cb6887eb8f25206fe4ca9b"}','{"seats":[{"human":true,"bot":null,"name":"","token":"f2e1099bb3316f11d3ca93a5cbef174360e3f76e66a6e6560d915e62b133b61a","invite":null,"resigned":false,"hints":0,"coached":false,"organiser":false,"arrived":true,"timed_out":false,"new_link":null,"stood_in":null,"draw_declined_at":null}],"verdict":{"winners":[],"ending":"stopped","text":"The table''s host ended this match."},"rematch":null,"proposal":null,"proposals":0,"notices":[],"organiser_cut_off":false}',1798194276);
CREATE TABLE passages (
        match INTEGER NOT NULL REFERENCES matches,
        serial INTEGER NOT NULL,
        first INTEGER NOT NULL,
        moves TEXT NOT NULL,
        marks TEXT NOT NULL,
        at INTEGER NOT NULL,
        checksum INTEGER NOT NULL, position TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (match, serial)
    ) WITHOUT ROWID;
INSERT INTO "passages" VALUES(1,0,0,'','',1798194274,1303380319,'27f71b31:8ba1a70');
INSERT INTO "passages" VALUES(1,1,0,'pass','14',1798194275,770025530,'27f71b31:16d0f260');
INSERT INTO "passages" VALUES(2,0,0,'','',1798194276,1303380319,'2e20d937:99e302f7');
INSERT INTO "passages" VALUES(2,1,0,'drop 4','14',1798194276,1385653121,'2e20d937:efd2bf7b');
INSERT INTO "passages" VALUES(3,0,0,'','',1798194276,1303380319,'aa2ea0b9:a4629105');
INSERT INTO "passages" VALUES(3,1,0,'city a','6',1798194276,266727261,'aa2ea0b9:aa4c080e');
INSERT INTO "passages" VALUES(3,2,1,'city b','6',1798194276,2516576458,'aa2ea0b9:ff188bb8');
INSERT INTO "passages" VALUES(3,3,2,'city c','6',1798194276,3836704145,'aa2ea0b9:f25dfcec');
INSERT INTO "passages" VALUES(3,4,3,'fire;d6 1;d6 6;d6 6;d6 2;d6 3;d6 1','6 7 7 7 7 7 7',1798194276,2464156749,'aa2ea0b9:581b4ed6');
CREATE TABLE push_keys (
        private_pem TEXT NOT NULL,
        public_pem TEXT NOT NULL,
        application_server_key TEXT NOT NULL
    );
CREATE TABLE subscriptions (
        device TEXT PRIMARY KEY REFERENCES devices ON DELETE CASCADE,
        endpoint TEXT NOT NULL UNIQUE,
        p256dh TEXT NOT NULL,
        auth TEXT NOT NULL
    );
CREATE TABLE tv_codes (
        match TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
        digest TEXT NOT NULL UNIQUE
    );
INSERT INTO "tv_codes" VALUES('airships','a1093d8608588ee9ecd21639a6996f57fdd8a43065543f68d17a2c3d2307e301');
CREATE INDEX practice_matches ON matches (key) WHERE practice;
CREATE INDEX finished_matches ON matches (finished) WHERE finished IS NOT NULL;
CREATE INDEX devices_of_player ON devices (player);
CREATE INDEX codes_of_player ON codes (player);
CREATE INDEX held_seats_of_match ON held_seats (match);
CREATE INDEX held_seats_of_token ON held_seats (token);
COMMIT;
