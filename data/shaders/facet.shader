// Flat colour from the vertices, for everything made by `build::facets`. It reads no texture.
(
    name: "Facet",

    resources: [
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_lightsBlock", kind: PropertyGroup([]), binding: 1),
        (
            // Set by the Sun script. Its light is used only while the scene shows no directional light.
            name: "sun",
            kind: PropertyGroup([
                (name: "direction", kind: Vector3(value: (0.0, 1.0, 0.0))),
                (name: "light", kind: Vector3(value: (0.0, 0.0, 0.0))),
                (name: "haze", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                (name: "hazeDistance", kind: Float(value: 100.0)),
            ]),
            binding: 2,
        ),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 3),
        (
            // Set by the game for the scenery of a level that has a Waking script.
            name: "waking",
            kind: PropertyGroup([
                // Each is the centre and the radius of a ball that is awake. The newest is first.
                (name: "balls", kind: Vector4Array(value: [], max_len: 6)),
                (name: "depth", kind: Float(value: 0.0)),
                // 1 while the newest ball is growing, which makes its edge shine.
                (name: "growing", kind: Float(value: 0.0)),
            ]),
            binding: 4,
        ),
    ],

    disabled_passes: ["Forward", "PointShadow"],

    passes: [
        (
            name: "GBuffer",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 2) in vec3 vertexNormal;
                layout(location = 3) in vec4 upAndGloss;
                layout(location = 7) in vec4 colourAndGlow;

                out vec3 colour;
                out vec3 ownLight;
                flat out vec4 normalAndRoughness;

                // From -1 to 1 across the soft edge of a ball.
                float outside(vec3 place, vec4 ball) {
                    return (distance(place, ball.xyz) - ball.w) / (2.0 + 0.12 * ball.w);
                }

                // The engine does not say which light is the sun, so take the warmest directional one.
                // `sunlight` is what this shader must add itself.
                void findSun(out vec3 toSun, out vec3 sunlight) {
                    toSun = sun.direction;
                    float warmest = -2.0;
                    // Loops have a fixed length, and so are unrolled. Software rendering is far slower at others.
                    for (int i = 0; i < 16; ++i) {
                        vec4 light = fyrox_lightsBlock.lightsColorRadius[i];
                        bool isSun = i < fyrox_lightsBlock.lightCount && light.w > 1e9 && light.r - light.b > warmest;
                        warmest = isSun ? light.r - light.b : warmest;
                        toSun = isSun ? fyrox_lightsBlock.lightsDirection[i] : toSun;
                    }
                    toSun = normalize(toSun);
                    sunlight = warmest > -2.0 ? vec3(0.0) : sun.light * 0.96 / PI;
                }

                void main() {
                    mat3 turn = mat3(fyrox_instanceData.worldMatrix);
                    vec3 normal = normalize(turn * vertexNormal);
                    vec3 up = turn * upAndGloss.xyz;
                    up /= max(length(up), 1e-6);
                    vec3 toSun, sunlight;
                    findSun(toSun, sunlight);
                    // What has no up may be anywhere, and is lit as at noon.
                    float sunHeight = dot(up, toSun) + 1.0 - length(up);
                    float night = 1.0 - smoothstep(-0.5, -0.1, sunHeight);
                    float dusk = 1.0 - smoothstep(0.0, 0.45, abs(sunHeight - 0.05));

                    // Light from the open sky, which leans one way so that upright facets differ.
                    float open = 0.65 + 0.35 * dot(normal, up) + 0.25 * dot(normal, vec3(0.8, 0.0, 0.6));
                    vec3 sky = mix(vec3(0.25, 0.22, 0.28), vec3(0.07, 0.09, 0.13), night);
                    ownLight = open * (sky + dusk * vec3(0.2, 0.05, 0.03)) + colourAndGlow.a;

                    // The cool fill, from nearly opposite the sun. A second real light would cost a pass.
                    vec3 toFill = normalize(vec3(0.3, 0.0, 0.3) - toSun);
                    ownLight += vec3(0.03, 0.05, 0.18) * max(dot(normal, toFill), 0.0);

                    // With shadows off, the sun would shine through the planet. Turn away from it.
                    normal = normalize(normal + night * max(dot(normal, toSun), 0.0) * (0.05 * up - toSun));
                    ownLight += sunlight * max(dot(normal, toSun), 0.0);

                    // By night, what does not glow loses its colour to the blue.
                    vec3 moonlit = dot(colourAndGlow.rgb, vec3(0.3, 0.5, 0.2)) * vec3(0.7, 0.9, 1.3);
                    float fade = 0.5 * night * (1.0 - smoothstep(0.05, 0.35, colourAndGlow.a));
                    colour = mix(colourAndGlow.rgb, moonlit, fade);

                    vec3 place = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    float asleep = waking.depth;
                    float edge = asleep * waking.growing * max(1.0 - abs(outside(place, waking.balls[0])), 0.0);
                    for (int i = 0; i < 6; ++i) {
                        asleep *= smoothstep(-1.0, 1.0, outside(place, waking.balls[i]));
                    }
                    // Windows and lamps go out, and the rest turns a dusky blue.
                    float lamp = smoothstep(0.65, 1.0, colourAndGlow.a);
                    vec3 grey = (0.16 + dot(colour, vec3(0.2, 0.34, 0.14))) * vec3(0.78, 0.8, 1.05);
                    colour = mix(colour, grey * (1.0 - 0.6 * lamp), asleep);
                    ownLight += asleep * (0.06 - 0.6 * lamp * colourAndGlow.a);
                    colour = mix(colour, vec3(1.0, 0.9, 0.6), 0.8 * edge);
                    ownLight += edge;

                    // The buffer for this light holds no more than 1, so the colour carries the rest.
                    colour *= pow(max(ownLight, 1.0), vec3(1.0 / 2.2));

                    // Haze shines by itself, so it hides the light and shade as well as the colour.
                    // Lamps show through it.
                    float far = distance(place, fyrox_cameraData.position) / sun.hazeDistance;
                    float haze = sun.haze.a * (1.0 - 0.7 * lamp) * far * far / (1.0 + far * far);
                    colour = mix(colour, sun.haze.rgb, haze);
                    ownLight = mix(min(ownLight, 1.0), vec3(0.9), haze);

                    normalAndRoughness = vec4(normal * 0.5 + 0.5, 1.0 - 0.8 * upAndGloss.w);
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;

                in vec3 colour;
                in vec3 ownLight;
                flat in vec4 normalAndRoughness;

                void main() {
                    outColor = vec4(colour, 1.0);
                    outNormal = vec4(normalAndRoughness.xyz, 1.0);
                    outAmbient = vec4(ownLight, 1.0);
                    outMaterial = vec4(0.0, normalAndRoughness.w, 1.0, 1.0);
                    outDecalMask = 0u;
                }
            "#,
        ),
        (
            name: "DirectionalShadow",
            // Casting from the far side of each solid keeps its lit side free of shadow acne.
            draw_parameters: DrawParameters(
                cull_face: Some(Front),
                color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;

                void main() {
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                void main() {}
            "#,
        ),
        (
            name: "SpotShadow",
            // Casting from the far side of each solid keeps its lit side free of shadow acne.
            draw_parameters: DrawParameters(
                cull_face: Some(Front),
                color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;

                void main() {
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                void main() {}
            "#,
        ),
    ],
)
