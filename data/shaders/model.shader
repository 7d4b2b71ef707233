// A texture times the colour of the vertices, for an `ImportedModel`. The light is worked out as in
// facet.shader, and a test keeps the two alike.
(
    name: "Model",

    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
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
    ],

    disabled_passes: ["Forward", "PointShadow"],

    passes: [
        (
            name: "GBuffer",
            draw_parameters: DrawParameters(
                cull_face: None,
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
                layout(location = 1) in vec2 vertexTexCoord;
                layout(location = 2) in vec3 vertexNormal;
                layout(location = 3) in vec4 upAndGloss;
                layout(location = 7) in vec4 colourAndGlow;

                out vec3 tint;
                out vec3 ownLight;
                out vec3 litNormal;
                out vec3 uvAndFade;
                out vec4 hazeAndShare;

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

                    // The fragment shader fades the colour by night, and mixes in the haze.
                    float fade = 0.5 * night * (1.0 - smoothstep(0.05, 0.35, colourAndGlow.a));
                    vec3 place = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    float far = distance(place, fyrox_cameraData.position) / sun.hazeDistance;
                    float haze = sun.haze.a * far * far / (1.0 + far * far);
                    hazeAndShare = vec4(sun.haze.rgb, haze);
                    uvAndFade = vec3(vertexTexCoord, fade);
                    litNormal = normal;

                    // The buffer for this light holds no more than 1, so the colour carries the rest.
                    tint = colourAndGlow.rgb * pow(max(ownLight, 1.0), vec3(1.0 / 2.2));
                    ownLight = mix(min(ownLight, 1.0), vec3(0.9), haze);
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;

                in vec3 tint;
                in vec3 ownLight;
                in vec3 litNormal;
                in vec3 uvAndFade;
                in vec4 hazeAndShare;

                void main() {
                    vec4 texel = texture(diffuseTexture, uvAndFade.xy);
                    if (texel.a < 0.5) {
                        discard;
                    }
                    vec3 colour = tint * texel.rgb;
                    vec3 moonlit = dot(colour, vec3(0.3, 0.5, 0.2)) * vec3(0.7, 0.9, 1.3);
                    colour = mix(mix(colour, moonlit, uvAndFade.z), hazeAndShare.rgb, hazeAndShare.a);
                    outColor = vec4(colour, 1.0);
                    outNormal = vec4(normalize(litNormal) * 0.5 + 0.5, 1.0);
                    outAmbient = vec4(ownLight, 1.0);
                    outMaterial = vec4(0.0, 1.0, 1.0, 1.0);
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
