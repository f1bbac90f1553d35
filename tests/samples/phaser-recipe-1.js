const game = new Phaser.Game({
  width: 992,
  height: 672,
  pixelArt: true,
  scene: {
    preload() {
      this.load.tilemapTiledJSON("map", "island.tmj");
      this.load.once("filecomplete-tilemapJSON-map", () => {
        const [terrain, decorations] = this.cache.tilemap.get("map").data.tilesets;
        this.load.image("terrain", encodeURIComponent(terrain.image));
        if (decorations) {
          const frames = { frameWidth: decorations.tilewidth, frameHeight: decorations.tileheight };
          this.load.spritesheet("decorations", encodeURIComponent(decorations.image), frames);
        }
      });
    },
    create() {
      const map = this.make.tilemap({ key: "map" });
      const [terrain] = map.tilesets.map((set) => map.addTilesetImage(set.name));
      map.createLayer("Terrain", terrain).setCollisionByProperty({ kind: "water" });
      if (map.getObjectLayer("Decorations")) map.createFromObjects("Decorations", {});
    },
  },
});
